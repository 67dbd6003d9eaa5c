package tenon;

import haxe.io.Bytes;
import haxe.zip.FlushMode;
import tenon.natives.Zlib;

/** What `haxe.zip.Compress` and `Uncompress` have in common. **/
class ZlibStream {
	final stream:Dynamic;
	var flush:Int = 0;

	function new(stream:Dynamic) {
		this.stream = stream;
	}

	public function execute(src:Bytes, srcPos:Int, dst:Bytes, dstPos:Int):{done:Bool, read:Int, write:Int} {
		final step:Array<Int> = Zlib.step(stream, src.getData(), srcPos, src.length, dst.getData(), dstPos, dst.length, flush);
		return {done: step[0] != 0, read: step[1], write: step[2]};
	}

	public function setFlushMode(f:FlushMode):Void {
		flush = switch f {
			case NO: 0;
			case SYNC: 2;
			case FULL: 3;
			case FINISH: 4;
			case BLOCK: 5;
		};
	}

	public function close():Void {
		Zlib.close(stream);
	}

	/** Passes all of `input` through, and closes the stream. `guess` is at the length of the result. **/
	function drain(input:Bytes, guess:Int):Bytes {
		var output:Bytes = Bytes.alloc(guess < 64 ? 64 : guess);
		var read:Int = 0;
		var written:Int = 0;
		setFlushMode(FINISH);
		while (true) {
			final step:{done:Bool, read:Int, write:Int} = execute(input, read, output, written);
			read += step.read;
			written += step.write;
			if (step.done)
				break;
			if (written < output.length)
				throw "The compressed data ends too soon.";
			final larger:Bytes = Bytes.alloc(2 * written);
			larger.blit(0, output, 0, written);
			output = larger;
		}
		close();
		return written == output.length ? output : output.sub(0, written);
	}
}
