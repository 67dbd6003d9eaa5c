package tenon.natives;

extern class Regex {
	@:tenon.native("regex.compile") static function compile(pattern:String, flags:String):Dynamic;

	/** The start and the end of the match, and then of each group; or null. **/
	@:tenon.native("regex.match") static function match(regex:Dynamic, subject:String, from:Int, to:Int):Null<Array<Int>>;
}
