package tenon.io;

import haxe.io.Bytes;
import haxe.io.Error;
import tenon.natives.Streams;

/** Haxe's errors for the arguments and the results of reads and writes. **/
class Transfer {
	public static function checkRange(bytes:Bytes, pos:Int, len:Int):Void {
		if (pos < 0 || len < 0 || len > bytes.length - pos) {
			throw Error.OutsideBounds;
		}
	}

	public static function unlessBlocked(result:Int):Int {
		if (result == Streams.TIMED_OUT) {
			throw Error.Blocked;
		}
		return result;
	}
}
