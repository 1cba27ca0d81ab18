//! The kinds of error that programs tell apart, in every language.

macro_rules! kinds {
    ($($kind:ident $code:literal $number:literal $meaning:literal;)*) => {
        /// A kind of error. Some arise only in Python, which reads this table too.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[expect(dead_code, reason = "some are raised only by Python")]
        pub(crate) enum ErrorKind {
            $($kind),*
        }

        impl ErrorKind {
            /// Each kind's code, its JSON-RPC number and its meaning.
            pub const TABLE: &[(&str, i32, &str)] = &[$(($code, $number, $meaning)),*];
        }
    };
}

kinds! {
    NotJson "not_json" -32700 "The text is not JSON, is not UTF-8, or is nested too deeply";
    BadRequest "bad_request" -32600 "It is not a JSON-RPC request";
    LineTooLong "line_too_long" -32600 "The line is over the limit";
    BatchTooLong "batch_too_long" -32600 "The batch is over the limit";
    UnknownMethod "unknown_method" -32601 "There is no such method";
    BadParams "bad_params" -32602 "A key is unknown or missing, or its value is wrong";
    BadCard "bad_card" -32602 "Text cannot be read as cards";
    BadRules "bad_rules" -32602 "The variant, its options or the number of players cannot be used";
    BadSave "bad_save" -32602 "The save cannot be read, or breaks the rules";
    UnknownGame "unknown_game" -32602 "No such game is open";
    Internal "internal_error" -32603 "Something unforeseen";
    Refused "refused" 1 "A move or a meld breaks a rule";
    SearchLimit "search_limit" 2 "A search spent its budget. From `solve` and `hint`, `best` is the best answer found, or null";
    PluginFailed "plugin_failed" 3 "A hook raised an error, or tried to exit";
    BotFailed "bot_failed" 3 "A bot raised an error, or chose an illegal move";
    EndlessDeal "endless_deal" 3 "A deal would not end";
    TooManyGames "too_many_games" 4 "The most games are already open";
    SaveTooLarge "save_too_large" 4 "The save is over the limit";
    Cancelled "cancelled" 5 "The caller stopped the call";
}

impl ErrorKind {
    pub fn code(self) -> &'static str {
        Self::TABLE[self as usize].0
    }

    pub fn number(self) -> i32 {
        Self::TABLE[self as usize].1
    }
}
