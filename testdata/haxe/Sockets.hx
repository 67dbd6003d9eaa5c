import haxe.io.Bytes;
import haxe.io.Eof;
import sys.net.*;
import tenon.Async;

class Sockets {
	static final loopback:Host = new Host("127.0.0.1");

	static function main():Void {
		Sys.println(loopback + " " + loopback.ip); // out: 127.0.0.1 16777343
		final server:Socket = new Socket();
		server.bind(loopback, 0);
		server.listen(8);
		echo(server);
		waiting(server);
		closing(server);
		datagrams();
	}

	static function connect(server:Socket):Socket {
		final client:Socket = new Socket();
		client.connect(loopback, server.host().port);
		return client;
	}

	static function failure(action:() -> Void):String {
		try {
			action();
			return "no failure";
		} catch (error:Dynamic) {
			return Std.string(error);
		}
	}

	static function echo(server:Socket):Void {
		Async.start(() -> for (_ in 0...3) {
			final peer:Socket = server.accept();
			Async.start(() -> {
				peer.write(peer.read().toUpperCase());
				peer.close();
			});
		});
		final replies:Array<Task<String>> = [
			for (word in ["one", "two", "three"])
				Async.start(() -> {
					final client:Socket = connect(server);
					client.setFastSend(true);
					client.write(word);
					client.shutdown(false, true);
					final reply:String = client.read();
					client.close();
					reply;
				})
		];
		Sys.println(Async.all(replies).join(" ")); // out: ONE TWO THREE
	}

	static function waiting(server:Socket):Void {
		server.setBlocking(false);
		Sys.println(failure(() -> server.accept())); // out: Blocked
		server.setBlocking(true);

		final client:Socket = connect(server);
		final peer:Socket = server.accept();
		Sys.println(peer.peer().host + " " + (peer.peer().port == client.host().port)); // out: 127.0.0.1 true
		peer.setTimeout(0.001);
		Sys.println(failure(() -> peer.input.readByte())); // out: Blocked
		client.write("half");
		peer.waitForRead();
		Sys.println(failure(() -> peer.input.readLine())); // out: Blocked
		peer.setTimeout(0);
		client.write(" a line\nmore");
		Sys.println(peer.input.readLine()); // out: half a line

		// What has been read ahead counts as readable.
		peer.custom = "peer";
		final ready = Socket.select([client, peer], null, null);
		Sys.println(ready.read.length + " " + ready.read[0].custom + " " + ready.write.length); // out: 1 peer 0
		Sys.println(peer.input.readString(4)); // out: more
		final idle = Socket.select([client, peer], [client], [peer], 0.001);
		Sys.println(idle.read.length + " " + idle.write.length + " " + idle.others.length); // out: 0 1 0

		client.close();
		try {
			peer.input.readByte();
		} catch (_:Eof) {
			Sys.println("end"); // out: end
		}
		// The system learns that the other side has gone only by writing to it.
		Sys.println(failure(() -> while (true) peer.write("x")).indexOf("Cannot write")); // out: 0
		peer.close();
	}

	static function closing(server:Socket):Void {
		final accepting:Task<String> = Async.start(() -> failure(() -> server.accept()));
		server.close();
		Sys.println(accepting.await()); // out: The stream is closed.

		// It holds the port, but does not listen.
		final deaf:Socket = new Socket();
		deaf.bind(loopback, 0);
		Sys.println(failure(() -> connect(deaf)).split(": ").pop()); // out: Connection refused.
		Sys.println(deaf.peer()); // out: null
		deaf.close();
		Sys.println(failure(() -> new Socket().bind(loopback, 65536))); // out: There is no port 65536.
	}

	static function datagrams():Void {
		final receiver:UdpSocket = new UdpSocket();
		final sender:UdpSocket = new UdpSocket();
		receiver.bind(loopback, 0);
		sender.bind(loopback, 0);
		final buffer:Bytes = Bytes.alloc(8);
		final from:Address = new Address();
		final count:Task<Int> = Async.start(() -> receiver.readFrom(buffer, 2, 6, from));

		final to:Address = new Address();
		to.host = loopback.ip;
		to.port = receiver.host().port;
		Sys.println(sender.sendTo(Bytes.ofString("-ping-"), 1, 4, to)); // out: 4
		Sys.println(buffer.getString(2, count.await())); // out: ping
		Sys.println(from.getHost() + " " + (from.port == sender.host().port)); // out: 127.0.0.1 true
		receiver.setBlocking(false);
		Sys.println(failure(() -> receiver.readFrom(buffer, 0, 8, from))); // out: Blocked
		receiver.close();
		sender.close();
	}
}
