//! Reading melds and tables, which takes the rules to say what a joker stands for.

use std::sync::OnceLock;

use arrayvec::ArrayVec;

use super::ace::Ace;
use super::definition::Rules;
use super::grammar::{Grammar, Order, Shape};
use super::melding::{GroupJoker, JokerRule, Melding};
use crate::cards::meld::Places;
use crate::cards::read::{MAX_TEXT, Pile, Scanner};
use crate::cards::{Card, CardSet, Classic, Error, Meld, Place, Reader, Written, place};

/// How many ways to declare a joker a refusal lists.
const MOST_CHOICES: usize = 40;

/// The rules under which melds are read.
#[derive(Clone, Copy)]
pub(crate) enum Dialect<'a> {
    Of(&'a Rules),
    /// Runs and groups of three or more, of any tile set.
    Usual(Ace, JokerRule),
}

impl<'a> Dialect<'a> {
    /// The ace rule, if the classic melds are melds.
    #[inline]
    fn classic(self) -> Option<Ace> {
        match self {
            Dialect::Of(rules) => rules.has_classic_melds().then_some(rules.ace),
            Dialect::Usual(ace, _) => Some(ace),
        }
    }

    /// A scanner for the cards of these rules.
    #[inline]
    pub fn scanner(self) -> Scanner {
        match self {
            Dialect::Of(rules) => Scanner::new(rules.notation()).for_deck(rules.deck.suits, rules.deck.ranks),
            Dialect::Usual(..) => Scanner::default(),
        }
    }

    /// The fewest cards in a meld.
    pub fn smallest(self) -> usize {
        if let Dialect::Of(rules) = self { rules.melding.smallest().min(3) } else { 3 }
    }

    fn grammar(self, places: &[Place]) -> Result<&'a Grammar, Error> {
        static USUAL: [[OnceLock<Grammar>; 4]; 2] = [const { [const { OnceLock::new() }; 4] }; 2];
        let ace = match self {
            Dialect::Of(rules) => return rules.grammar(),
            Dialect::Usual(ace, _) => ace,
        };
        let is_wide = places.iter().any(|place| !place.face.is_standard());
        let (suits, ranks) = if is_wide { (Card::MOST_SUITS, Card::MOST_RANKS) } else { (4, 13) };
        let shape = || Shape { suits, ranks, ace, wilds: Vec::new(), melding: Melding::default() };
        Ok(USUAL[usize::from(is_wide)][ace as usize]
            .get_or_init(|| Grammar::new(shape()).expect("the defaults are sound")))
    }

    /// Whether it could matter later that a joker was read in one of these two ways, and not in the other.
    fn tells_apart(self, one: Meld, other: Meld) -> bool {
        let (rule, group_joker) = match self {
            Dialect::Of(rules) => (rules.joker_rule, rules.melding.group_joker),
            Dialect::Usual(_, rule) => (rule, GroupJoker::Declared),
        };
        let rank = |meld: Meld| meld.is_group().then(|| meld.lowest()?.rank()).flatten();
        let is_one_group = group_joker != GroupJoker::Declared && rank(one).is_some() && rank(one) == rank(other);
        rule != JokerRule::Free && one != other && !is_one_group
    }

    /// The melds that `places` could make, so far as the difference could matter. There is at least one.
    /// Of those that are as good as each other, it gives the one of the highest cards.
    pub(super) fn choices(self, places: &[Place]) -> Result<Vec<Meld>, Error> {
        let grammar = self.grammar(places)?;
        let readings = readings(grammar, places, self.classic());
        let worth = |meld: &&Meld| meld.places().filter_map(|place| place.face.rank()).map(u32::from).sum::<u32>();
        let best = *readings.iter().rev().max_by_key(worth).ok_or_else(|| grammar.refusal(places))?;
        if !readings.iter().any(|&other| self.tells_apart(best, other)) {
            return Ok(vec![best]);
        }
        let mut choices: Vec<Meld> = Vec::new();
        for meld in readings {
            if choices.len() < MOST_CHOICES && choices.iter().all(|&known| self.tells_apart(known, meld)) {
                choices.push(meld);
            }
        }
        Ok(choices)
    }
}

impl Reader {
    /// Reads one run or group, its cards in any order. An undeclared joker is read from its place in a run.
    pub fn meld(&mut self, text: &str, ace: Ace, jokers: JokerRule) -> Result<Meld, Error> {
        self.scanning(|scanner| scanner.meld(text, Dialect::Usual(ace, jokers)))
    }

    /// Reads any number of runs and groups. [`Rules::table`] reads the melds of any rules.
    pub fn table(&mut self, text: &str, ace: Ace, jokers: JokerRule) -> Result<Vec<Meld>, Error> {
        self.scanning(|scanner| scanner.table(text, Dialect::Usual(ace, jokers)))
    }

    /// Reads the cards of a [heap](crate::Position::with_heap). It refuses a joker that is declared where `rules`
    /// would bind it, since that takes its meld.
    pub fn heap(&mut self, text: &str, rules: &Rules) -> Result<CardSet, Error> {
        self.scanning(|scanner| scanner.heap(text, rules))
    }
}

impl Scanner {
    pub(crate) fn meld(&mut self, text: &str, dialect: Dialect) -> Result<Meld, Error> {
        if let Some(meld) = self.plain_meld(text, dialect) {
            return Ok(meld);
        }
        let places = self.places(text, true)?;
        self.declare(&places, dialect)
    }

    /// Reads a table as a player proposes it: whatever lies together must be one meld.
    pub(crate) fn table(&mut self, text: &str, dialect: Dialect) -> Result<Vec<Meld>, Error> {
        if let Some(table) = self.plain_table(text, dialect) {
            return Ok(table);
        }
        self.piles(text, dialect.smallest())?.iter().map(|pile| self.declare(&pile.places, dialect)).collect()
    }

    /// Adds one item of a list of melds to `table`. It is one meld, unless a slash parts it.
    #[inline]
    pub(crate) fn listed_meld(&mut self, text: &str, dialect: Dialect, table: &mut Vec<Meld>) -> Result<(), Error> {
        match self.plain_meld(text, dialect) {
            Some(meld) => table.push(meld),
            None if text.contains('/') => table.extend(self.table(text, dialect)?),
            None => table.push(self.places(text, true).and_then(|places| self.declare(&places, dialect))?),
        }
        Ok(())
    }

    /// Reads a table as it is copied from a game, which may have nothing between its melds.
    pub(crate) fn copied_table(&mut self, text: &str, rules: &Rules) -> Result<Vec<Meld>, Error> {
        let (dialect, mut table) = (Dialect::Of(rules), Vec::new());
        if let Some(table) = self.plain_table(text, dialect) {
            return Ok(table);
        }
        for Pile { places, is_unparted } in self.piles(text, dialect.smallest())? {
            match self.declare(&places, dialect) {
                Err(refusal @ Error::Illegal(_)) if is_unparted => {
                    table.extend(self.split(&places, rules)?.ok_or(refusal)?);
                }
                meld => table.push(meld?),
            }
        }
        Ok(table)
    }

    pub(crate) fn heap(&mut self, text: &str, rules: &Rules) -> Result<CardSet, Error> {
        let places = self.places(text, false)?;
        self.heap_of(&places, rules)
    }

    pub(crate) fn heap_of(&self, places: &[Place], rules: &Rules) -> Result<CardSet, Error> {
        self.require_jokers(places, |card| rules.is_wild(card))?;
        match places.iter().find(|place| place.stands_for().is_some() && rules.joker_rule != JokerRule::Free) {
            None => self.set_of(places),
            Some(joker) => Err(Error::BoundJokerInHeap(joker.text(self.notation()))),
        }
    }

    /// The meld that `places` make.
    pub(crate) fn declare(&self, places: &[Place], dialect: Dialect) -> Result<Meld, Error> {
        if let Some(meld) = dialect.classic().filter(|_| places.len() <= 13).and_then(|ace| ace.classic(places)) {
            return Ok(meld.into());
        }
        self.require_meld_size(places)?;
        let grammar = dialect.grammar(places)?;
        self.require_jokers(places, |card| grammar.is_joker(card))?;
        let is_declared = |place: &Place| place.face.is_natural();
        if places.iter().all(is_declared) && grammar.accepts_as_laid(places) {
            return Ok(Meld::of_places(places));
        }
        match &dialect.choices(places)?[..] {
            &[meld] => Ok(meld),
            choices => Err(Error::Ambiguous { meld: places.to_vec(), choices: choices.to_vec() }),
        }
    }

    /// The fast path: a meld as Remeld writes it.
    #[inline]
    fn plain_meld(&mut self, text: &str, dialect: Dialect) -> Option<Meld> {
        let (ace, mut places) = (dialect.classic()?, ArrayVec::<Place, 13>::new());
        self.scan_plain(text, |place| places.try_push(place).is_ok()).then(|| ace.classic(&places))?.map(Meld::from)
    }

    fn plain_table(&mut self, text: &str, dialect: Dialect) -> Option<Vec<Meld>> {
        let plain = |piece: &str| self.plain_meld(piece.trim_matches(' '), dialect);
        (text.len() <= MAX_TEXT).then(|| text.split('/').map(plain).collect()).flatten()
    }
}

/// The order as typed settles a run, upwards for preference. It says nothing against a group.
fn readings(grammar: &Grammar, typed: &[Place], classic: Option<Ace>) -> Vec<Meld> {
    let mut found = grammar.readings(typed, Order::AsLaid);
    let stand_ins = |places: &Places| places.iter().filter(|place| place.stands_for().is_some()).count();
    let has_wild_card = typed.iter().any(|place| place.face.is_natural() && grammar.is_joker(place.face));
    let backwards: Places = typed.iter().rev().copied().collect();
    for (places, order) in [(&backwards[..], Order::AsLaid), (typed, Order::Any)] {
        let is_settled =
            !has_wild_card && found.iter().any(|reading| !place::one_rank(reading) || stand_ins(reading) == 0);
        if !is_settled && !grammar.has_special(typed) {
            let more = grammar.readings(places, order);
            let (least, known) = (more.iter().map(stand_ins).min(), found.iter().map(stand_ins).min());
            // A card of a wild rank is itself wherever it can be.
            if known.is_none() || least.is_some() && least < known {
                found = more;
            } else if found.iter().all(|reading| place::one_rank(reading)) {
                found.splice(0..0, more.into_iter().filter(|reading| !place::one_rank(reading)));
            }
        }
    }
    let least = found.iter().map(stand_ins).min();
    let tidied = |meld: Meld| match meld.classic().zip(classic) {
        Some((meld, ace)) => Classic::of_cells(meld.cells, meld.jokers, ace).into(),
        None => meld,
    };
    found
        .iter()
        .filter(|&places| Some(stand_ins(places)) == least)
        .map(|places| tidied(Meld::of_places(places)))
        .collect()
}
