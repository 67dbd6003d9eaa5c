#!/usr/bin/env bash
# Uses the binaries as a user would, and checks their output and exit status.
set -uo pipefail

examples=$PWD/examples
formats=$PWD/testdata/formats
source tools/expect.sh

printf '#!/usr/bin/env -S tenon run\nfun twice(x) { return x + x; }\nprint twice("é");\n' >good.lox
printf 'print 1;\nprint 2 +;\n' >syntax.lox
printf 'fun f(x) {\n  return -x;\n}\nprint "before";\nf(nil);\n' >fails.lox

# Running.
expect 0 'éé' tenon run good.lox -- --not-an-option
expect 0 'éé' tenon-run good.lox --engine=jit --stress=gc,deopt
expect 0 $'éé\n4' tenon run --lang=lox good.lox - <<<'print twice(2);'
expect 0 'é' tenon run <(echo 'print chr(getc());') --lang=lox <<<'é'
expect 3 '' tenon run --lang=lox - <<<'exit(3);'
expect 0 '1' tenon run --dialect=relaxed --lang=lox - <<<'if true { print 1; } return;'
expect 0 $'-0.004290897360341216\n-0.004290864832449776' tenon run "$examples/nbody.lox"

# Errors in programs.
expect 65 $'syntax.lox:2:10: error: expected expression [syntax]\n  print 2 +;\n           ^' \
  tenon run syntax.lox
expect 65 "[line 2] Error at ';': Expect expression." tenon run --diagnostics=book syntax.lox
expect 70 'before
fails.lox:2:10: error: Operand must be a number. [runtime]
    return -x;
           ^
  at f (fails.lox:2:10)
  at top level (fails.lox:5:1)' tenon run fails.lox
for engine in vm jit auto; do
  run=(tenon run --lang=lox "--engine=$engine" -)
  expect 70 'Stack overflow.' "${run[@]}" <<<'fun f() { f(); } f();'
  expect 70 'Time limit exceeded.' "${run[@]}" --timeout=0.05 <<<'while (true) {}'
  expect 70 'limited to 4 MB' "${run[@]}" --max-heap=4M <<<'var s = ""; while (true) s = s + "x";'
done

# Seeing where the time goes. The loop runs until it has surely been sampled.
cat >busy.lox <<'EOF'
class Link { init(next) { this.next = next; } }
fun step(x) { return x + x; }
fun busy(x) {
  var list = nil;
  for (var i = 0; i < 50000; i = i + 1) list = Link(list);
  for (var i = 0; i < 50000; i = i + 1) step(x);
}
for (var end = clock() + 0.1; clock() < end;) busy(1);
busy("a");
EOF
expect 0 '%  busy' tenon run --profile busy.lox
expect 0 '%  busy.lox:5' tenon run --profile --engine=vm busy.lox
expect 0 '<title>busy' bash -c 'tenon run --flame-graph=busy.svg busy.lox && cat busy.svg'
expect 74 'missing/busy.svg' tenon run --flame-graph=missing/busy.svg good.lox
expect 0 'tier: compiled @busy' tenon run --trace=tier busy.lox
expect 0 '(busy.lox:6:41): inlined' tenon run --trace=inline busy.lox
expect 0 'at dyn.add in @step (busy.lox:2:24): a wrong guess' tenon run --trace=deopt busy.lox
expect 0 'gc: young: ' tenon run --trace=gc busy.lox
expect 0 'label="@busy' tenon run --show=dot busy.lox
tenon run --perf-map busy.lox &
wait
expect 0 ' @busy' cat "/tmp/perf-$!.map"
rm -f "/tmp/perf-$!.map"

# Errors in commands.
expect 74 'cannot read missing.lox: No such file' tenon run missing.lox
expect 74 'No space left' bash -c 'tenon run good.lox >/dev/full'
expect 74 'No space left' bash -c 'tenon run --lang=lox - >/dev/full' <<<'while (true) print 1;'
expect 64 'no file was given' tenon run
expect 64 'unknown option --nope' tenon run good.lox --nope
expect 64 "--engine takes auto|vm|jit, not 'fast'" tenon run good.lox --engine=fast
expect 64 '--max-heap takes a size' tenon run good.lox --max-heap=lots
expect 64 'give --lang' tenon run - </dev/null
expect 64 "unknown command 'walk'" tenon walk
expect 0 'compile' tenon --help
expect 0 '--max-heap=SIZE' tenon run --help

# IR.
expect 0 '' tenon compile good.lox -o good.tir
expect 0 '' tenon-compile -o again.tir good.lox
expect 0 '' cmp good.tir again.tir
expect 0 'éé' tenon-run good.tir
expect 0 '' tenon ir good.tir -o good.tirt
expect 0 '' tenon-ir good.tirt -o good.tir.json
expect 0 '' tenon ir good.tir.json -o again.tir
expect 0 '' cmp good.tir again.tir
expect 0 'f64.add' tenon ir --show=ssa good.tir
expect 0 'addsd' tenon ir --show=asm good.tir
expect 65 'expected expression' tenon compile syntax.lox -o good.tir
expect 0 '' cmp good.tir again.tir
expect 64 'give --format' tenon ir good.tir -o good.bin
expect 64 'does not match' tenon ir good.tir -o other.tir --format=text
chmod 600 again.tir
expect 0 600 bash -c 'tenon compile good.lox -o again.tir && stat -c %a again.tir'
expect 0 $'éé\n1' tenon run --lang=lox good.tirt - <<<'print 1;'
expect 64 'is also an input' tenon ir good.tir -o ./good.tir
# Every later build must run the files that a released one wrote.
for file in "$formats"/*.{tir,json}; do
  expect 0 "$(<"${file%.*}.out")" tenon run "$file"
done
head -c 1000 good.tir >short.tir
expect 65 'short.tir: it is cut short' tenon run short.tir
sed 's/dyn.add/i32.add/' good.tirt >ill.tirt
expect 65 '(i32.add): operand 0 is any, not i32' tenon run ill.tirt

# The front end's tools.
mkdir -p folder/inner && cp good.lox syntax.lox folder/inner
expect 0 '' tenon-check good.lox fails.lox
expect 65 'folder/inner/syntax.lox:2:10' tenon check folder
expect 74 'syntax.lox:2:10' tenon check missing.lox syntax.lox
expect 0 '"results": []' tenon check --diagnostics=sarif good.lox
expect 0 '2:1 Fun fun' tenon-lex good.lox
expect 0 '{"kind":"String","text":"\"é\"","line":3,"column":13}' tenon lex --format=json good.lox
expect 0 'Function -> twice' tenon-parse good.lox
expect 0 'digraph' tenon parse --format=dot good.lox

# The REPL keeps its state past an error, and waits for unfinished input.
expect 0 $'3\n<input 4>:1:1: error: Undefined variable' tenon-repl <<'EOF'
var a = 1
fun f(b) {
  return a + b;
}
f(2)
nope
EOF
expect 5 'expected expression' tenon repl <<<$'print );\nexit(5)'

finish
