import tenon.natives.Arrays;
import tenon.natives.Text;

/** Gathers code units in a byte array, which widens when one is beyond Latin-1. **/
class StringBuf {
	final units:Array<Int>;

	public var length(get, never):Int;

	public inline function new()
		units = Arrays.newBytes(0);

	inline function get_length():Int
		return units.length;

	public inline function add<T>(x:T):Void
		addString(Std.string(x));

	public function addChar(c:Int):Void {
		if (Text.within(c, 0x100))
			units.push(c);
		else
			addString(String.fromCharCode(c));
	}

	public function addSub(s:String, pos:Int, ?len:Int):Void {
		final count:Int = len == null ? s.length - pos : len;
		if (pos >= 0 && count >= 0 && count <= s.length - pos)
			Text.pushUnits(units, s, pos, pos + count);
		else
			addString(s.substr(pos, len));
	}

	public function toString():String
		return Text.fromUnits(units);

	function addString(s:String):Void
		Text.pushUnits(units, s, 0, s.length);
}
