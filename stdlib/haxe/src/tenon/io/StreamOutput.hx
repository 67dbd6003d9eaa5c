package tenon.io;

import haxe.io.Bytes;
import tenon.natives.Os.Stream;
import tenon.natives.Streams;

/** Writes to a file, a pipe, a socket, standard output or standard error. **/
class StreamOutput extends haxe.io.Output {
	final stream:Stream;

	public function new(stream:Stream) {
		this.stream = stream;
	}

	override public function writeByte(c:Int):Void {
		Transfer.unlessBlocked(Streams.writeByte(stream, c));
	}

	override public function writeBytes(s:Bytes, pos:Int, len:Int):Int {
		Transfer.checkRange(s, pos, len);
		return Transfer.unlessBlocked(Streams.write(stream, s.getData(), pos, len));
	}

	override public function flush():Void {
		Streams.flush(stream);
	}

	override public function close():Void {
		Streams.close(stream);
	}
}
