package haxe.ds;

/** A map from integers. **/
class IntMap<T> extends tenon.TableMap<Int, T> implements haxe.Constraints.IMap<Int, T> {
	public function new()
		super(false);

	public function copy():IntMap<T>
		return copyTo(new IntMap<T>());
}
