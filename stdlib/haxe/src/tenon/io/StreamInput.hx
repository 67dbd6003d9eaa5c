package tenon.io;

import haxe.io.Bytes;
import haxe.io.BytesData;
import haxe.io.Eof;
import haxe.io.Error;
import tenon.natives.Os.Stream;
import tenon.natives.Streams;

/** Reads a file, a pipe, a socket or standard input. **/
class StreamInput extends haxe.io.Input {
	final stream:Stream;

	/** Whether a read has met the end. **/
	var ended:Bool = false;

	public function new(stream:Stream) {
		this.stream = stream;
	}

	override public function readByte():Int {
		final byte:Int = Streams.readByte(stream);
		return byte >= 0 ? byte : throw failure(byte);
	}

	override public function readBytes(s:Bytes, pos:Int, len:Int):Int {
		Transfer.checkRange(s, pos, len);
		final count:Int = Streams.read(stream, s.getData(), pos, len);
		return count >= 0 ? count : throw failure(count);
	}

	override public function readLine():String {
		final line:Dynamic = Streams.readLine(stream);
		return line is String ? line : throw failure(line);
	}

	override public function readAll(?bufsize:Int):Bytes {
		final data:Null<BytesData> = Streams.readRest(stream);
		if (data == null) {
			throw Error.Blocked;
		}
		ended = true;
		return Bytes.ofData(data);
	}

	override public function close():Void {
		Streams.close(stream);
	}

	function failure(status:Int):Dynamic {
		if (status == Streams.TIMED_OUT) {
			return Error.Blocked;
		}
		ended = true;
		return new Eof();
	}
}
