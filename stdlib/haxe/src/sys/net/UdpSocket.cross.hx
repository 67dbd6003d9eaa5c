package sys.net;

import haxe.io.Bytes;
import haxe.io.Error;
import tenon.io.Transfer;
import tenon.natives.Os.Stream;
import tenon.natives.Sockets;

class UdpSocket extends Socket {
	public function new() {
		super();
	}

	override function open():Stream {
		return Sockets.open(true);
	}

	public function setBroadcast(b:Bool):Void {
		Sockets.setOption(stream, "broadcast", b);
	}

	public function sendTo(buf:Bytes, pos:Int, len:Int, addr:Address):Int {
		Transfer.checkRange(buf, pos, len);
		return Transfer.unlessBlocked(Sockets.sendTo(stream, buf.getData(), pos, len, addr.host, addr.port));
	}

	public function readFrom(buf:Bytes, pos:Int, len:Int, addr:Address):Int {
		Transfer.checkRange(buf, pos, len);
		final received:Null<Array<Int>> = Sockets.receiveFrom(stream, buf.getData(), pos, len);
		if (received == null) {
			throw Error.Blocked;
		}
		addr.host = received[0];
		addr.port = received[1];
		return received[2];
	}
}
