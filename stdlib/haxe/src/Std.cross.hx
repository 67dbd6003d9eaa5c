import tenon.Boot;
import tenon.natives.Floats;
import tenon.natives.Text;

/** `isOfType` and `string` are not inline, since the exporter specializes calls of them by type. **/
class Std {
	@:deprecated("Use Std.isOfType in place of Std.is.")
	public static inline function is(v:Dynamic, t:Dynamic):Bool
		return isOfType(v, t);

	public static function isOfType(v:Dynamic, t:Dynamic):Bool
		return Boot.isOfType(v, t);

	public static inline function downcast<T:{}, S:T>(value:T, c:Class<S>):S
		return isOfType(value, c) ? cast value : null;

	@:deprecated("Use Std.downcast in place of Std.instance.")
	public static inline function instance<T:{}, S:T>(value:T, c:Class<S>):S
		return downcast(value, c);

	public static function string(s:Dynamic):String
		return Boot.string(s);

	public static inline function int(x:Float):Int
		return Floats.toInt(x);

	public static function parseInt(x:String):Null<Int>
		return x == null ? null : Text.parseInt(x);

	public static function parseFloat(x:String):Float
		return Text.parseFloat(x == null ? "" : x);

	public static function random(x:Int):Int
		return x <= 1 ? 0 : int(Floats.random() * x);
}
