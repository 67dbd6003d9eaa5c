package haxe.io;

import tenon.natives.Arrays;

/** Gathers bytes in a byte array, which `getBytes` hands over without a copy. **/
class BytesBuffer {
	var b:BytesData;

	public var length(get, never):Int;

	public function new()
		b = Arrays.newBytes(0);

	inline function get_length():Int
		return b.length;

	public inline function addByte(byte:Int):Void
		b.push(byte);

	public function add(src:Bytes):Void
		addBytes(src, 0, src.length);

	public function addString(v:String, ?encoding:Encoding):Void
		add(Bytes.ofString(v, encoding));

	public function addInt32(v:Int):Void {
		for (i in 0...4)
			addByte(v >> 8 * i);
	}

	public function addInt64(v:haxe.Int64):Void {
		addInt32(v.low);
		addInt32(v.high);
	}

	public function addFloat(v:Float):Void
		addInt32(FPHelper.floatToI32(v));

	public function addDouble(v:Float):Void
		addInt64(FPHelper.doubleToI64(v));

	public function addBytes(src:Bytes, pos:Int, len:Int):Void {
		src.checkRange(pos, len);
		Arrays.copy(b, b.length, src.getData(), pos, pos + len);
	}

	public function getBytes():Bytes {
		final bytes:Bytes = Bytes.ofData(b);
		b = null;
		return bytes;
	}
}
