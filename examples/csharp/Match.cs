// A match, with types in place of JSON. Copy this file and Remeld.cs into your program, and add the members that you need.
using System;
using System.IO;
using System.Runtime.Serialization;
using System.Runtime.Serialization.Json;
using System.Text;

namespace Remeld
{
    /// <summary>A match of a variant. When a deal ends the next is dealt, until the match is over.</summary>
    public sealed class Match : IDisposable
    {
        readonly Engine engine;
        Status status;

        /// <summary>`options` is a JSON object. Without a `seed`, one is picked at random.</summary>
        public Match(Engine engine, string variant, int? players = null, ulong? seed = null, string options = "{}")
            : this(engine, "create", $"\"variant\": {Json(variant)}, \"players\": {Json(players)}, \"seed\": {Json(seed)}, \"options\": {options}, \"match\": true") { }

        Match(Engine engine, string method, string members)
        {
            this.engine = engine;
            status = Read<Status>(engine.Call(method, "{" + members + "}"));
        }

        /// <summary>The match that `Save` wrote, here or in any other language.</summary>
        public static Match Load(Engine engine, string save) { return new Match(engine, "load", "\"save\": " + save); }

        public bool IsOver { get { return status.is_over; } }

        /// <summary>The seat to move, or null once the match is over.</summary>
        public int? Seat { get { return status.to_move; } }

        /// <summary>The place of the deal in play, counted from 0.</summary>
        public int Deal { get { return status.deal; } }

        public long[] Totals { get { return status.totals; } }

        /// <summary>The final scores and winners, or null while the match goes on.</summary>
        public Result Result { get { return status.result; } }

        /// <summary>What a seat may know.</summary>
        public View View(int seat) { return Read<View>(Call("view", $", \"seat\": {seat}")); }

        /// <summary>The best play of the seat to move. With no play, `cards` is empty.</summary>
        public Move Hint() { return Read<Move>(Call("hint_move")); }

        /// <summary>Makes a move, such as `new Move { action = "draw" }`. A play needs only its `cards` or its `table`.</summary>
        public Move Apply(Move move) { return Make("apply", ", \"move\": " + Json(move)); }

        /// <summary>A strong bot can think for seconds. `Engine.Cancel` stops it from another thread.</summary>
        public Move BotMove(string bot) { return Make("bot_move", ", \"bot\": " + Json(bot)); }

        /// <summary>Makes the move of a player whose time is up.</summary>
        public Move DefaultMove() { return Make("default_move", ""); }

        public void Resign(int seat) { status = Read<Status>(Call("resign", $", \"seat\": {seat}")); }

        public void Undo() { status = Read<Status>(Call("undo")); }

        /// <summary>The match as JSON text. It reveals every card.</summary>
        public string Save() { return Call("save"); }

        public void Dispose()
        {
            if (status.game != 0 && !engine.IsClosed) Call("close");
            status.game = 0;
        }

        string Call(string method, string members = "") { return engine.Call(method, "{\"game\": " + status.game + members + "}"); }

        Move Make(string method, string members)
        {
            var made = Read<Made>(Call(method, members));
            status = made.status;
            return made.move;
        }

        static string Json(object value)
        {
            if (value == null) return "null";
            var stream = new MemoryStream();
            new DataContractJsonSerializer(value.GetType()).WriteObject(stream, value);
            return Encoding.UTF8.GetString(stream.ToArray());
        }

        static T Read<T>(string json)
        {
            return (T)new DataContractJsonSerializer(typeof(T)).ReadObject(new MemoryStream(Encoding.UTF8.GetBytes(json)));
        }
    }

    // The members have the names of the JSON, which docs/schemas describes.

    [DataContract]
    public sealed class Move
    {
        [DataMember(EmitDefaultValue = false)] public string action;
        [DataMember(EmitDefaultValue = false)] public string[] cards, table, loose;
    }

    [DataContract]
    public sealed class View
    {
        [DataMember] public string[] hand, table, loose;
        [DataMember] public int stock_size;
        [DataMember] public int[] hand_sizes;
        [DataMember] public bool[] opened;
    }

    [DataContract]
    public sealed class Result
    {
        [DataMember] public long[] scores;
        [DataMember] public int[] winners;
    }

    [DataContract]
    public sealed class Status
    {
        [DataMember] public long game;
        [DataMember] public int deal;
        [DataMember] public int? to_move;
        [DataMember] public bool is_over;
        [DataMember] public long[] totals;
        [DataMember] public Result result;
    }

    [DataContract]
    public sealed class Made
    {
        [DataMember] public Move move;
        [DataMember] public Status status;
    }
}
