package tenon.natives;

/** The natives that look into objects, into the module, and up the stack. **/
extern class Objects {
	/** False for null, undefined and false. **/
	@:tenon.op("any.test") static function test(value:Dynamic):Bool;

	@:tenon.native("object.get") static function get(object:Dynamic, name:String, otherwise:Dynamic):Dynamic;
	@:tenon.native("object.has") static function has(object:Dynamic, name:String):Bool;
	@:tenon.native("object.set") static function set(object:Dynamic, name:String, value:Dynamic):Bool;
	@:tenon.native("object.delete") static function delete(object:Dynamic, name:String):Bool;
	@:tenon.native("object.keys") static function keys(object:Dynamic):Array<String>;
	@:tenon.native("object.values") static function values(object:Dynamic):Array<Dynamic>;
	@:tenon.native("object.copy") static function copy(object:Dynamic):Dynamic;
	@:tenon.native("class.name") static function className(object:Dynamic):Null<String>;

	@:tenon.native("function.is") static function isFunction(value:Dynamic):Bool;
	@:tenon.native("function.apply") static function apply(callee:Dynamic, receiver:Dynamic, arguments:Array<Dynamic>):Dynamic;

	@:tenon.native("module.get") static function getStatic(path:String, otherwise:Dynamic):Dynamic;
	@:tenon.native("module.set") static function setStatic(path:String, value:Dynamic):Bool;
	@:tenon.native("module.instantiate") static function instantiate(name:String):Dynamic;

	@:tenon.native("stack.current") static function currentCalls():Array<Dynamic>;
	@:tenon.native("stack.unwound") static function unwoundCalls():Array<Dynamic>;

	@:tenon.native("f64.to_string") static function formatFloat(value:Float):String;
	@:tenon.native("i64.to_string") static function formatLong(value:tenon.I64):String;
}
