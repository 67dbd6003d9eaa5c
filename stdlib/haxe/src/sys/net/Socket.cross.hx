package sys.net;

import haxe.io.Error;
import tenon.io.StreamInput;
import tenon.io.StreamOutput;
import tenon.natives.Os;
import tenon.natives.Sockets;
import tenon.natives.Streams;

class Socket {
	public var input(default, null):haxe.io.Input;
	public var output(default, null):haxe.io.Output;
	public var custom:Dynamic;

	var stream:Stream;
	var timeout:Float = Os.FOREVER;
	var blocking:Bool = true;

	public function new():Void {
		stream = open();
		input = new StreamInput(stream);
		output = new StreamOutput(stream);
	}

	function open():Stream {
		return Sockets.open(false);
	}

	public function close():Void {
		Streams.close(stream);
	}

	public function read():String {
		return input.readAll().toString();
	}

	public function write(content:String):Void {
		output.writeString(content);
	}

	/** A non-blocking socket goes on connecting, and becomes writable when it has finished. **/
	public function connect(host:Host, port:Int):Void {
		if (!Sockets.connect(stream, host.ip, port) && blocking) {
			throw Error.Blocked;
		}
	}

	public function listen(connections:Int):Void {
		Sockets.listen(stream, connections);
	}

	public function shutdown(read:Bool, write:Bool):Void {
		Sockets.shutDown(stream, read, write);
	}

	public function bind(host:Host, port:Int):Void {
		Sockets.bind(stream, host.ip, port);
	}

	public function accept():Socket {
		final accepted:Null<Stream> = Sockets.accept(stream);
		if (accepted == null) {
			throw Error.Blocked;
		}
		return new AcceptedSocket(accepted);
	}

	public function peer():{host:Host, port:Int} {
		return endpoint(true);
	}

	public function host():{host:Host, port:Int} {
		return endpoint(false);
	}

	function endpoint(remote:Bool):Null<{host:Host, port:Int}> {
		final pair:Null<Array<Int>> = Sockets.endpoint(stream, remote);
		return pair == null ? null : {host: new Host(Host.format(pair[0])), port: pair[1]};
	}

	/** Zero means no time-out, as it does to the system. **/
	public function setTimeout(timeout:Float):Void {
		this.timeout = timeout > 0 ? timeout : Os.FOREVER;
		setBlocking(blocking);
	}

	public function setBlocking(b:Bool):Void {
		blocking = b;
		Streams.setTimeout(stream, b ? timeout : 0);
	}

	public function setFastSend(b:Bool):Void {
		Sockets.setOption(stream, "no_delay", b);
	}

	public function waitForRead():Void {
		Streams.select([stream], [Streams.READABLE], Os.FOREVER);
	}

	public static function select(read:Array<Socket>, write:Array<Socket>, others:Array<Socket>,
			?timeout:Float):{read:Array<Socket>, write:Array<Socket>, others:Array<Socket>} {
		final sockets:Array<Socket> = [];
		final wanted:Array<Int> = [];
		function watch(group:Null<Array<Socket>>, event:Int):Void {
			if (group != null) {
				for (socket in group) {
					sockets.push(socket);
					wanted.push(event);
				}
			}
		}
		watch(read, Streams.READABLE);
		watch(write, Streams.WRITABLE);
		watch(others, Streams.URGENT);

		final seconds:Float = timeout == null || timeout < 0 ? Os.FOREVER : timeout;
		final ready:Array<Int> = Streams.select([for (socket in sockets) socket.stream], wanted, seconds);
		function having(event:Int):Array<Socket> {
			return [for (i in 0...sockets.length) if (ready[i] == event) sockets[i]];
		}
		return {read: having(Streams.READABLE), write: having(Streams.WRITABLE), others: having(Streams.URGENT)};
	}
}

private class AcceptedSocket extends Socket {
	public function new(accepted:Stream) {
		stream = accepted;
		super();
	}

	override function open():Stream {
		return stream;
	}
}
