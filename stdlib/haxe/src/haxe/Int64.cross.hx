package haxe;

import tenon.I64;
import tenon.natives.Longs;

/** A machine integer, boxed only where it is a `Dynamic` or may be null. **/
@:transitive
@:notNull
abstract Int64(I64) from I64 to I64 {
	public var high(get, never):Int32;
	public var low(get, never):Int32;

	inline function get_high():Int32
		return Longs.low(Longs.shr(this, 32));

	inline function get_low():Int32
		return Longs.low(this);

	public inline function copy():Int64
		return this;

	public static inline function make(high:Int32, low:Int32):Int64
		return Longs.or(Longs.shl(Longs.ofInt(high), 32), Longs.ofUnsigned(low));

	@:from public static inline function ofInt(x:Int):Int64
		return Longs.ofInt(x);

	public static inline function toInt(x:Int64):Int {
		final narrow:Int = Longs.low(x);
		if (neq(ofInt(narrow), x))
			throw "Overflow";
		return narrow;
	}

	@:deprecated("haxe.Int64.is() is deprecated. Use haxe.Int64.isInt64() instead")
	public static inline function is(val:Dynamic):Bool
		return isInt64(val);

	public static inline function isInt64(val:Dynamic):Bool
		return (untyped __is__(val, "i64") : Bool);

	@:deprecated("Use high instead")
	public static inline function getHigh(x:Int64):Int32
		return x.high;

	@:deprecated("Use low instead")
	public static inline function getLow(x:Int64):Int32
		return x.low;

	public static inline function isNeg(x:Int64):Bool
		return lt(x, 0);

	public static inline function isZero(x:Int64):Bool
		return eq(x, 0);

	public static inline function compare(a:Int64, b:Int64):Int
		return lt(a, b) ? -1 : eq(a, b) ? 0 : 1;

	public static inline function ucompare(a:Int64, b:Int64):Int
		return Longs.ult(a, b) ? -1 : eq(a, b) ? 0 : 1;

	public static inline function toStr(x:Int64):String
		return Longs.format(x);

	function toString():String
		return Longs.format(this);

	public static inline function parseString(sParam:String):Int64
		return Int64Helper.parseString(sParam);

	// The helper has the errors for what is out of range.
	public static function fromFloat(f:Float):Int64
		return Math.abs(f) < 9007199254740992.0 ? Longs.ofFloat(f) : Int64Helper.fromFloat(f);

	public static inline function divMod(dividend:Int64, divisor:Int64):{quotient:Int64, modulus:Int64} {
		final quotient:Int64 = div(dividend, divisor);
		return {quotient: quotient, modulus: sub(dividend, mul(quotient, divisor))};
	}

	static inline function nonzero(divisor:Int64):Int64 {
		if (isZero(divisor))
			throw "divide by zero";
		return divisor;
	}

	@:op(-A) public static inline function neg(x:Int64):Int64
		return sub(0, x);

	@:op(~A) static inline function complement(a:Int64):Int64
		return xor(a, -1);

	@:op(++A) inline function preIncrement():Int64
		return this = add(this, 1);

	@:op(--A) inline function preDecrement():Int64
		return this = sub(this, 1);

	@:op(A++) inline function postIncrement():Int64 {
		final before:Int64 = this;
		this = add(before, 1);
		return before;
	}

	@:op(A--) inline function postDecrement():Int64 {
		final before:Int64 = this;
		this = sub(before, 1);
		return before;
	}

	// An Int on either side of these is converted by `ofInt`.

	@:op(A + B) public static inline function add(a:Int64, b:Int64):Int64
		return Longs.add(a, b);

	@:op(A - B) public static inline function sub(a:Int64, b:Int64):Int64
		return Longs.sub(a, b);

	@:op(A * B) public static inline function mul(a:Int64, b:Int64):Int64
		return Longs.mul(a, b);

	@:op(A / B) public static inline function div(a:Int64, b:Int64):Int64
		return Longs.div(a, nonzero(b));

	@:op(A % B) public static inline function mod(a:Int64, b:Int64):Int64
		return Longs.rem(a, nonzero(b));

	@:op(A == B) public static inline function eq(a:Int64, b:Int64):Bool
		return Longs.eq(a, b);

	@:op(A != B) public static inline function neq(a:Int64, b:Int64):Bool
		return !Longs.eq(a, b);

	@:op(A < B) static inline function lt(a:Int64, b:Int64):Bool
		return Longs.lt(a, b);

	@:op(A <= B) static inline function lte(a:Int64, b:Int64):Bool
		return Longs.le(a, b);

	@:op(A > B) static inline function gt(a:Int64, b:Int64):Bool
		return !Longs.le(a, b);

	@:op(A >= B) static inline function gte(a:Int64, b:Int64):Bool
		return !Longs.lt(a, b);

	@:op(A & B) public static inline function and(a:Int64, b:Int64):Int64
		return Longs.and(a, b);

	@:op(A | B) public static inline function or(a:Int64, b:Int64):Int64
		return Longs.or(a, b);

	@:op(A ^ B) public static inline function xor(a:Int64, b:Int64):Int64
		return Longs.xor(a, b);

	@:op(A << B) public static inline function shl(a:Int64, b:Int):Int64
		return Longs.shl(a, b);

	@:op(A >> B) public static inline function shr(a:Int64, b:Int):Int64
		return Longs.shr(a, b);

	@:op(A >>> B) public static inline function ushr(a:Int64, b:Int):Int64
		return Longs.ushr(a, b);
}
