package tenon;

/** An element of a `Dynamic`, as a place that can be updated: the hooks give it a field `value`. **/
@:keep
@:tenon.hidden
class Element {
	public final object:Dynamic;
	public final index:Dynamic;

	public function new(object:Dynamic, index:Dynamic) {
		this.object = object;
		this.index = index;
	}
}
