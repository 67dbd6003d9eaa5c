package haxe.ds;

/** A map from objects that loses an entry once nothing else reaches its key. **/
class WeakMap<K:{}, V> extends tenon.TableMap<K, V> implements haxe.Constraints.IMap<K, V> {
	public function new()
		super(true);

	public function copy():WeakMap<K, V>
		return copyTo(new WeakMap<K, V>());
}
