package tenon.natives;

/** The ops and natives on strings. **/
extern class Text {
	@:tenon.op("string.at") static function at(s:String, index:Int):Int;

	/** Whether `0 <= index < length`, in one comparison. **/
	@:tenon.op("i32.ult") static function within(index:Int, length:Int):Bool;

	@:tenon.native("string.slice") static function slice(s:String, from:Int, to:Int):String;
	@:tenon.native("string.find") static function find(s:String, part:String, from:Int):Int;
	@:tenon.native("string.find_last") static function findLast(s:String, part:String, from:Int):Int;
	@:tenon.native("string.compare") static function compare(a:String, b:String):Int;
	@:tenon.native("string.split") static function split(s:String, separator:String):Array<String>;
	@:tenon.native("string.join") static function join<T>(parts:Array<T>, separator:String):Null<String>;
	@:tenon.native("string.replace") static function replace(s:String, part:String, by:String):String;
	@:tenon.native("string.to_upper") static function toUpper(s:String):String;
	@:tenon.native("string.to_lower") static function toLower(s:String):String;

	@:tenon.native("string.from_unit") static function fromUnit(unit:Int):String;
	@:tenon.native("string.from_code_point") static function fromCodePoint(code:Int):String;
	@:tenon.native("string.from_units") static function fromUnits(units:Array<Int>):String;
	@:tenon.native("array.push_units") static function pushUnits(units:Array<Int>, s:String, from:Int, to:Int):Void;

	@:tenon.native("string.to_utf8") static function toUtf8(s:String):Array<Int>;
	@:tenon.native("string.from_utf8") static function fromUtf8(bytes:Array<Int>, from:Int, to:Int):String;
	@:tenon.native("string.to_utf16") static function toUtf16(s:String):Array<Int>;
	@:tenon.native("string.from_utf16") static function fromUtf16(bytes:Array<Int>, from:Int, to:Int):String;

	@:tenon.native("i32.to_string") static function fromInt(value:Int):String;
	@:tenon.native("i32.parse") static function parseInt(s:String):Null<Int>;
	@:tenon.native("f64.parse") static function parseFloat(s:String):Float;
}
