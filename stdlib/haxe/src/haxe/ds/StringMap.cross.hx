package haxe.ds;

/** A map from strings. **/
class StringMap<T> extends tenon.TableMap<String, T> implements haxe.Constraints.IMap<String, T> {
	public function new()
		super(false);

	public function copy():StringMap<T>
		return copyTo(new StringMap<T>());
}
