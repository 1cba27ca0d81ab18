// Remeld's C library, for Unity, Godot or any other .NET program. Copy this file into yours.
using System;
using System.Runtime.InteropServices;
using System.Text;

namespace Remeld
{
    /// <summary>A call that failed. It has changed nothing.</summary>
    public sealed class RemeldException : Exception
    {
        /// <summary>The kind of error: 1 for a move that breaks a rule, -32602 for wrong params, and so on.</summary>
        public readonly int Number;

        /// <summary>The message is the error object, as JSON.</summary>
        public RemeldException(int number, string json) : base(json) { Number = number; }
    }

    /// <summary>The variants, the bots and the open games. Threads may share one.</summary>
    public sealed class Engine : SafeHandle
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "remeld";
#endif

        public Engine() : base(IntPtr.Zero, true) { SetHandle(remeld_engine_new()); }

        public override bool IsInvalid { get { return handle == IntPtr.Zero; } }

        /// <summary>The JSON result of a method, given a JSON object of params.</summary>
        public string Call(string method, string parameters = "{}")
        {
            IntPtr reply;
            int number = remeld_call(this, Utf8(method), Utf8(parameters), out reply);
            try
            {
                if (number != 0) throw new RemeldException(number, Text(reply));
                return Text(reply);
            }
            finally { remeld_text_free(reply); }
        }

        /// <summary>From any thread, makes the long calls that are under way throw, with the number 5.</summary>
        public void Cancel() { remeld_cancel(this); }

        protected override bool ReleaseHandle()
        {
            remeld_engine_free(handle);
            return true;
        }

        // Bytes, since runtimes differ in how they marshal a string.
        static byte[] Utf8(string text) { return Encoding.UTF8.GetBytes(text + "\0"); }

        static string Text(IntPtr pointer)
        {
            int length = 0;
            while (Marshal.ReadByte(pointer, length) != 0) length++;
            var bytes = new byte[length];
            Marshal.Copy(pointer, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern IntPtr remeld_engine_new();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void remeld_engine_free(IntPtr engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern int remeld_call(Engine engine, byte[] method, byte[] parameters, out IntPtr reply);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void remeld_cancel(Engine engine);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        static extern void remeld_text_free(IntPtr text);
    }
}
