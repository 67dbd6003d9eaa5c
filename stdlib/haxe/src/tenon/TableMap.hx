package tenon;

import haxe.iterators.ArrayIterator;
import tenon.natives.Table;

/**
	All that the standard maps share. They iterate in the order of insertion, over the entries that
	they had when the iterator was made.
**/
@:keep
class TableMap<K, V> {
	var table:Table;

	inline function new(weak:Bool)
		table = Table.create(weak);

	public inline function set(key:K, value:V):Void
		Table.set(table, key, value);

	public inline function get(key:K):Null<V>
		return Table.get(table, key);

	public inline function exists(key:K):Bool
		return Table.has(table, key);

	public inline function remove(key:K):Bool
		return Table.remove(table, key);

	public inline function keys():Iterator<K>
		return new ArrayIterator<K>(Table.keys(table));

	public inline function iterator():Iterator<V>
		return new ArrayIterator<V>(Table.values(table));

	public inline function keyValueIterator():KeyValueIterator<K, V>
		return new EntryIterator<K, V>(table);

	public function toString():String {
		final entries:String = [for (key in keys()) Std.string(key) + " => " + Std.string(get(key))].join(", ");
		return #if (haxe >= version("4.3.0")) '[$entries]' #else '{$entries}' #end;
	}

	public inline function clear():Void
		Table.clear(table);

	function copyTo<M:TableMap<K, V>>(map:M):M {
		map.table = Table.copy(table);
		return map;
	}
}

/** Reads each value when its turn comes, as other targets do. **/
@:keep
private class EntryIterator<K, V> {
	final table:Table;
	final keys:Array<K>;
	var index:Int = 0;

	public inline function new(table:Table) {
		this.table = table;
		keys = Table.keys(table);
	}

	public inline function hasNext():Bool
		return index < keys.length;

	public inline function next():{key:K, value:V} {
		final key:K = keys[index++];
		return {key: key, value: Table.get(table, key)};
	}
}
