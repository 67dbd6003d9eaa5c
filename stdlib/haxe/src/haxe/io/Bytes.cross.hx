package haxe.io;

import haxe.Int64;
import tenon.natives.Arrays;
import tenon.natives.Text;

/** Bytes in one of the runtime's byte arrays. `RawNative` is UTF-16, low byte first. **/
class Bytes {
	public var length(default, null):Int;

	final b:BytesData;

	function new(length:Int, b:BytesData) {
		this.length = length;
		this.b = b;
	}

	public inline function get(pos:Int):Int
		return b[pos];

	public inline function set(pos:Int, v:Int):Void
		b[pos] = v;

	public function blit(pos:Int, src:Bytes, srcpos:Int, len:Int):Void {
		checkRange(pos, len);
		src.checkRange(srcpos, len);
		Arrays.copy(b, pos, src.b, srcpos, srcpos + len);
	}

	public function fill(pos:Int, len:Int, value:Int):Void {
		if (len <= 0)
			return;
		checkRange(pos, len);
		Arrays.fill(b, pos, pos + len, value);
	}

	public function sub(pos:Int, len:Int):Bytes {
		checkRange(pos, len);
		return new Bytes(len, Arrays.slice(b, pos, pos + len));
	}

	public function compare(other:Bytes):Int
		return Arrays.compareBytes(b, other.b);

	public function getDouble(pos:Int):Float
		return FPHelper.i64ToDouble(getInt32(pos), getInt32(pos + 4));

	public function getFloat(pos:Int):Float
		return FPHelper.i32ToFloat(getInt32(pos));

	public function setDouble(pos:Int, v:Float):Void
		setInt64(pos, FPHelper.doubleToI64(v));

	public function setFloat(pos:Int, v:Float):Void
		setInt32(pos, FPHelper.floatToI32(v));

	public function getUInt16(pos:Int):Int
		return b[pos] | b[pos + 1] << 8;

	public function setUInt16(pos:Int, v:Int):Void {
		b[pos] = v;
		b[pos + 1] = v >> 8;
	}

	public function getInt32(pos:Int):Int
		return b[pos] | b[pos + 1] << 8 | b[pos + 2] << 16 | b[pos + 3] << 24;

	public function setInt32(pos:Int, v:Int):Void {
		b[pos] = v;
		b[pos + 1] = v >> 8;
		b[pos + 2] = v >> 16;
		b[pos + 3] = v >> 24;
	}

	public function getInt64(pos:Int):Int64
		return Int64.make(getInt32(pos + 4), getInt32(pos));

	public function setInt64(pos:Int, v:Int64):Void {
		setInt32(pos, v.low);
		setInt32(pos + 4, v.high);
	}

	public function getString(pos:Int, len:Int, ?encoding:Encoding):String {
		checkRange(pos, len);
		return encoding == RawNative ? Text.fromUtf16(b, pos, pos + len) : Text.fromUtf8(b, pos, pos + len);
	}

	@:noCompletion
	@:deprecated("Use getString in place of readString.")
	public inline function readString(pos:Int, len:Int):String
		return getString(pos, len);

	public function toString():String
		return Text.fromUtf8(b, 0, length);

	public function toHex():String {
		final units:Array<Int> = Arrays.newBytes(2 * length);
		for (i in 0...units.length)
			units[i] = Text.at("0123456789abcdef", i & 1 == 0 ? b[i >> 1] >> 4 : b[i >> 1] & 15);
		return Text.fromUnits(units);
	}

	public inline function getData():BytesData
		return b;

	public static function alloc(length:Int):Bytes {
		if (length < 0)
			throw Error.OutsideBounds;
		return new Bytes(length, Arrays.newBytes(length));
	}

	@:pure public static function ofString(s:String, ?encoding:Encoding):Bytes
		return ofData(encoding == RawNative ? Text.toUtf16(s) : Text.toUtf8(s));

	/** Shares what `getData` gave, and copies an ordinary array of integers. **/
	public static function ofData(b:BytesData):Bytes
		return new Bytes(b.length, Arrays.toBytes(b));

	public static function ofHex(s:String):Bytes {
		if (s.length & 1 != 0)
			throw "Not a hex string (odd number of digits)";
		final bytes:Bytes = alloc(s.length >> 1);
		for (i in 0...bytes.length)
			bytes.set(i, tenon.Hex.byte(Text.at(s, 2 * i), Text.at(s, 2 * i + 1)));
		return bytes;
	}

	public static inline function fastGet(b:BytesData, pos:Int):Int
		return b[pos];

	@:allow(haxe.io)
	function checkRange(pos:Int, len:Int):Void {
		if (pos < 0 || len < 0 || len > length - pos)
			throw Error.OutsideBounds;
	}
}
