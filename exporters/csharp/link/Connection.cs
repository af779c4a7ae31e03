namespace Cuechart.Engine
{
    using System;
    using System.Globalization;
    using System.IO;
    using System.Net;
    using System.Net.Sockets;
    using System.Reflection;
    using System.Security.Cryptography;
    using System.Text;

    /// <summary>The socket to the editor, which never blocks, with a line of JSON to a message.</summary>
    internal sealed class EditorConnection
    {
        private const string Closed = "the connection is closed";
        private const int LongestAddress = 1024;
        private const int OthersRights = 0x3f;

        private static readonly Encoding StrictUtf8 = new UTF8Encoding(false, true);

        // Only .NET 7 and later can tell.
        private static readonly MethodInfo? ModeOfFile =
            Path.DirectorySeparatorChar == '/' ? typeof(File).GetMethod("GetUnixFileMode", new[] { typeof(string) }) : null;

        private Dialling? dialling;
        private Socket? socket;
        private byte[] secret = Array.Empty<byte>();
        private ByteQueue incoming = new ByteQueue(), outgoing = new ByteQueue();

        public string Trouble { get; private set; } = "";

        public long Dial()
        {
            int port = ReadAddress();
            try
            {
                dialling = port == 0 ? null : new Dialling(port);
            }
            catch (SocketException)
            {
                return 0;
            }
            return port;
        }

        public void HangUp()
        {
            dialling?.Dispose();
            (dialling, socket, Trouble) = (null, null, "");
            (incoming, outgoing) = (new ByteQueue(), new ByteQueue());
        }

        public void Send(Map<string, Value> message)
        {
            outgoing.Add(Encoding.ASCII.GetBytes(Value.Of(message).ToJson() + "\n"));
            Flush();
        }

        public long Unsent()
        {
            Flush();
            return outgoing.Count;
        }

        public Value Receive(long limit)
        {
            int length = incoming.LineLength();
            if (length < 0 && IsOpen())
            {
                incoming.Reserve(4096);
                int size = socket!.Receive(incoming.Bytes, incoming.End, incoming.Bytes.Length - incoming.End, SocketFlags.None, out SocketError error);
                incoming.End += Counted(size, error == SocketError.Success && size == 0 ? SocketError.Disconnecting : error);
                length = incoming.LineLength();
            }
            if ((length < 0 ? incoming.Count : length) > limit)
            {
                Trouble = $"a message is longer than {Texts.OfWhole(limit)} bytes";
                return Value.Null;
            }
            return length < 0 ? Value.Null : TakeLine(length);
        }

        public string Nonce()
        {
            var bytes = new byte[16];
            using RandomNumberGenerator source = RandomNumberGenerator.Create();
            source.GetBytes(bytes);
            return InHex(bytes);
        }

        public string Sign(string text)
        {
            using var hmac = new HMACSHA256(secret);
            return InHex(hmac.ComputeHash(Encoding.UTF8.GetBytes(text)));
        }

        private static string InHex(byte[] bytes) =>
            string.Concat(Array.ConvertAll(bytes, each => each.ToString("x2", CultureInfo.InvariantCulture)));

        /// <summary>Keeps the editor's secret and gives its port, or 0. A file that others could read is not trusted.</summary>
        private int ReadAddress()
        {
            try
            {
                string? named = Environment.GetEnvironmentVariable("CUECHART_LINK_FILE");
                string home = Environment.GetFolderPath(Environment.SpecialFolder.UserProfile);
                var file = new FileInfo(string.IsNullOrEmpty(named) ? Path.Combine(home, ".cuechart", "link.json") : named);
                if (!file.Exists || file.Length == 0 || file.Length > LongestAddress || IsShared(file))
                {
                    return 0;
                }
                Map<string, Value>? address = Primitives.MapIn(Value.FromJson(File.ReadAllText(file.FullName)));
                double port = address?.Get("port").Number ?? 0;
                secret = Encoding.ASCII.GetBytes(address?.Get("secret").Text ?? "");
                return port >= 1 && port <= IPEndPoint.MaxPort && secret.Length == 64 ? (int)port : 0;
            }
            catch (Exception)
            {
                return 0;
            }
        }

        private static bool IsShared(FileInfo file) =>
            ModeOfFile != null && ((int)ModeOfFile.Invoke(null, new object[] { file.FullName }) & OthersRights) != 0;

        private bool IsOpen()
        {
            if (socket == null && dialling is { IsOver: true })
            {
                socket = dialling.Connected();
                Trouble = socket == null ? Closed : Trouble;
            }
            return socket != null;
        }

        private void Flush()
        {
            if (outgoing.Count > 0 && IsOpen())
            {
                int size = socket!.Send(outgoing.Bytes, outgoing.Start, outgoing.Count, SocketFlags.None, out SocketError error);
                outgoing.Start += Counted(size, error);
            }
        }

        private int Counted(int size, SocketError error)
        {
            if (error != SocketError.Success && error != SocketError.WouldBlock && Trouble == "")
            {
                Trouble = Closed;
            }
            return Math.Max(size, 0);
        }

        private Value TakeLine(int length)
        {
            try
            {
                Value message = Value.FromJson(StrictUtf8.GetString(incoming.Bytes, incoming.Start, length));
                if (message.Kind == ValueKind.Map)
                {
                    incoming.Start += length + 1;
                    return message;
                }
            }
            catch (Exception error) when (error is FormatException || error is ArgumentException)
            {
                // It is refused below.
            }
            Trouble = "a message is not a JSON object";
            return Value.Null;
        }

        /// <summary>A connection that is being made. A refusal throws nothing, which would trouble a debugger twice a second.</summary>
        private sealed class Dialling : SocketAsyncEventArgs
        {
            private readonly Socket socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
            private volatile bool isOver;

            public Dialling(int port)
            {
                RemoteEndPoint = new IPEndPoint(IPAddress.Loopback, port);
                socket.NoDelay = true;
                if (!socket.ConnectAsync(this))
                {
                    isOver = true;
                }
            }

            public bool IsOver => isOver;

            public Socket? Connected()
            {
                if (SocketError != SocketError.Success)
                {
                    return null;
                }
                socket.Blocking = false;
                return socket;
            }

            public new void Dispose()
            {
                socket.Close();
                base.Dispose();
            }

            protected override void OnCompleted(SocketAsyncEventArgs ended) => isOver = true;
        }

        private sealed class ByteQueue
        {
            public byte[] Bytes = Array.Empty<byte>();
            public int Start, End;

            public int Count => End - Start;

            /// <summary>Negative until a whole line has come.</summary>
            public int LineLength() => Array.IndexOf(Bytes, (byte)'\n', Start, Count) - Start;

            public void Add(byte[] more)
            {
                Reserve(more.Length);
                more.CopyTo(Bytes, End);
                End += more.Length;
            }

            public void Reserve(int room)
            {
                if (End + room > Bytes.Length)
                {
                    byte[] moved = 2 * (Count + room) > Bytes.Length ? new byte[2 * (Count + room)] : Bytes;
                    Array.Copy(Bytes, Start, moved, 0, Count);
                    (Bytes, Start, End) = (moved, 0, Count);
                }
            }
        }
    }
}
