import tenon.natives.Floats;

/** What the IR has an op for is inline. The rest is the C library's. **/
class Math {
	public static inline var PI:Float = 3.141592653589793;

	@:keep public static var NEGATIVE_INFINITY(default, null):Float;
	@:keep public static var POSITIVE_INFINITY(default, null):Float;
	@:keep public static var NaN(default, null):Float;

	// Haxe has no constants for these. The optimizer folds a static that is written once.
	static function __init__():Void {
		NEGATIVE_INFINITY = Floats.div(-1.0, 0.0);
		POSITIVE_INFINITY = Floats.div(1.0, 0.0);
		NaN = Floats.div(0.0, 0.0);
	}

	public static inline function abs(v:Float):Float
		return Floats.abs(v);

	// The last case of these two passes on a NaN, and puts -0 below 0.
	public static inline function min(a:Float, b:Float):Float
		return b < a ? b : a < b || (a == b && a != 0.0) ? a : Floats.neg(Floats.neg(a) - b);

	public static inline function max(a:Float, b:Float):Float
		return a < b ? b : b < a || (a == b && a != 0.0) ? a : Floats.add(a, b);

	public static inline function sin(v:Float):Float
		return Floats.sin(v);

	public static inline function cos(v:Float):Float
		return Floats.cos(v);

	public static inline function tan(v:Float):Float
		return Floats.tan(v);

	public static inline function asin(v:Float):Float
		return Floats.asin(v);

	public static inline function acos(v:Float):Float
		return Floats.acos(v);

	public static inline function atan(v:Float):Float
		return Floats.atan(v);

	public static inline function atan2(y:Float, x:Float):Float
		return Floats.atan2(y, x);

	public static inline function exp(v:Float):Float
		return Floats.exp(v);

	public static inline function log(v:Float):Float
		return Floats.log(v);

	public static inline function pow(v:Float, exp:Float):Float
		return exp == 2.0 ? Floats.mul(v, v) : Floats.pow(v, exp);

	public static inline function sqrt(v:Float):Float
		return Floats.sqrt(v);

	public static inline function round(v:Float):Int
		return Floats.toInt(fround(v));

	public static inline function floor(v:Float):Int
		return Floats.toInt(Floats.floor(v));

	public static inline function ceil(v:Float):Int
		return Floats.toInt(Floats.ceil(v));

	public static inline function random():Float
		return Floats.random();

	public static inline function ffloor(v:Float):Float
		return Floats.floor(v);

	public static inline function fceil(v:Float):Float
		return Floats.ceil(v);

	// Not floor(v + 0.5), whose sum may itself round up.
	public static inline function fround(v:Float):Float {
		final below:Float = Floats.floor(v);
		return below + Floats.oneIf(v - below >= 0.5);
	}

	public static inline function isFinite(f:Float):Bool
		return Floats.abs(f) <= 1.7976931348623157e308;

	public static inline function isNaN(f:Float):Bool
		return !Floats.eq(f, f);
}
