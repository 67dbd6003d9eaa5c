package haxe.ds;

/** A map from objects, by their identity. **/
class ObjectMap<K:{}, V> extends tenon.TableMap<K, V> implements haxe.Constraints.IMap<K, V> {
	public function new()
		super(false);

	public function copy():ObjectMap<K, V>
		return copyTo(new ObjectMap<K, V>());
}
