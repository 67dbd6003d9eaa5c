package tenon.natives;

/** A hash table that keeps its entries in the order of insertion, and the natives on it. **/
extern class Table {
	@:tenon.native("table.new") static function create(weak:Bool):Table;
	@:tenon.native("table.get") static function get(table:Table, key:Dynamic):Dynamic;
	@:tenon.native("table.has") static function has(table:Table, key:Dynamic):Bool;
	@:tenon.native("table.set") static function set(table:Table, key:Dynamic, value:Dynamic):Void;
	@:tenon.native("table.remove") static function remove(table:Table, key:Dynamic):Bool;
	@:tenon.native("table.clear") static function clear(table:Table):Void;
	@:tenon.native("table.copy") static function copy(table:Table):Table;
	@:tenon.native("table.keys") static function keys<K>(table:Table):Array<K>;
	@:tenon.native("table.values") static function values<V>(table:Table):Array<V>;
}
