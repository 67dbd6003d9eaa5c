package tenon.natives;

/** `sample` is an empty structure. For input that they leave to the caller, `parse` gives it back and `print` gives null. **/
extern class JsonText {
	@:tenon.native("json.parse") static function parse(text:String, sample:Dynamic, setField:(Dynamic, String, Dynamic) -> Void):Dynamic;
	@:tenon.native("json.print") static function print(value:Dynamic, sample:Dynamic, indent:Dynamic):Null<String>;
}
