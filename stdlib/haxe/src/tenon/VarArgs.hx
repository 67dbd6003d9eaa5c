package tenon;

/** What `Reflect.makeVarArgs` gives. The `call` hook calls it. **/
@:keep
@:tenon.hidden
class VarArgs {
	public final target:Array<Dynamic>->Dynamic;

	public function new(target:Array<Dynamic>->Dynamic)
		this.target = target;
}
