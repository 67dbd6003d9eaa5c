import tenon.natives.Text;

/** The methods of the runtime's strings, which are UTF-16 code units. **/
@:keep
@:tenon.represents("string")
class String {
	/**
		The strings of one Latin-1 unit that have been asked for, which compiled code reads without a
		call. It has no initializer, since `__init__` functions run before those.
	**/
	static var singles:Array<String>;

	public var length(default, null):Int;

	public function new(string:String) {}

	public function toUpperCase():String
		return Text.toUpper(this);

	public function toLowerCase():String
		return Text.toLower(this);

	public function charAt(index:Int):String
		return Text.within(index, length) ? fromCharCode(Text.at(this, index)) : "";

	@:runtime public inline function charCodeAt(index:Int):Null<Int>
		return Text.within(index, length) ? Text.at(this, index) : null;

	public function indexOf(str:String, ?startIndex:Int):Int
		return Text.find(this, str, startIndex == null ? 0 : clamp(startIndex, length));

	public function lastIndexOf(str:String, ?startIndex:Int):Int
		return Text.findLast(this, str, startIndex == null ? length : clamp(startIndex, length));

	public function split(delimiter:String):Array<String>
		return Text.split(this, delimiter);

	public function substr(pos:Int, ?len:Int):String {
		final from:Int = clamp(pos < 0 ? length + pos : pos, length);
		var count:Int = len == null ? length : len;
		// A negative length is unspecified, but programs count on this case.
		if (count < 0 && pos == 0)
			count += length;
		return Text.slice(this, from, from + clamp(count, length - from));
	}

	public function substring(startIndex:Int, ?endIndex:Int):String {
		final from:Int = clamp(startIndex, length);
		final to:Int = endIndex == null ? length : clamp(endIndex, length);
		return from <= to ? Text.slice(this, from, to) : Text.slice(this, to, from);
	}

	public function toString():String
		return this;

	@:pure public static function fromCharCode(code:Int):String {
		if (!Text.within(code, 0x100))
			return Text.within(code, 0x10000) ? Text.fromUnit(code) : Text.fromCodePoint(code);
		if (singles == null)
			singles = [];
		final known:Null<String> = singles[code];
		return known != null ? known : singles[code] = Text.fromUnit(code);
	}

	/** What `StringTools.fastCodeAt` is. Libraries call it untyped on targets that they do not know. **/
	@:runtime inline function cca(index:Int):Int
		return Text.within(index, length) ? Text.at(this, index) : -1;

	static function clamp(value:Int, limit:Int):Int
		return value < 0 ? 0 : value > limit ? limit : value;
}
