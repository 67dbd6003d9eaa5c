package haxe.io;

import haxe.Int64;
import tenon.natives.Longs;

class FPHelper {
	public static inline function i32ToFloat(i:Int):Float
		return Longs.singleOfBits(i);

	public static inline function floatToI32(f:Float):Int
		return Longs.bitsOfSingle(f);

	public static inline function i64ToDouble(low:Int, high:Int):Float
		return Longs.doubleOfBits(Int64.make(high, low));

	public static inline function doubleToI64(v:Float):Int64
		return Longs.bitsOfDouble(v);
}
