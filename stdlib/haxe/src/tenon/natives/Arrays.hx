package tenon.natives;

/** The natives on arrays. A byte array is an `Array<Int>` whose stores wrap. **/
extern class Arrays {
	@:tenon.op("array.drop") static function drop<T>(array:Array<T>):Void;

	@:tenon.native("array.slice") static function slice<T>(array:Array<T>, from:Int, to:Int):Array<T>;
	@:tenon.native("array.concat") static function concat<T>(a:Array<T>, b:Array<T>):Array<T>;
	@:tenon.native("array.copy") static function copy<T>(target:Array<T>, at:Int, source:Array<T>, from:Int, to:Int):Void;
	@:tenon.native("array.resize") static function resize<T>(array:Array<T>, length:Int):Void;
	@:tenon.native("array.insert") static function insert<T>(array:Array<T>, at:Int, count:Int):Void;
	@:tenon.native("array.remove") static function remove<T>(array:Array<T>, from:Int, to:Int):Void;
	@:tenon.native("array.reverse") static function reverse<T>(array:Array<T>):Void;
	@:tenon.native("array.fill") static function fill<T>(array:Array<T>, from:Int, to:Int, value:Dynamic):Void;
	@:tenon.native("array.find") static function find<T>(array:Array<T>, value:Dynamic, from:Int):Int;

	@:tenon.native("bytes.new") static function newBytes(length:Int):Array<Int>;
	@:tenon.native("bytes.from_array") static function toBytes(array:Array<Int>):Array<Int>;
	@:tenon.native("bytes.compare") static function compareBytes(a:Array<Int>, b:Array<Int>):Int;
}
