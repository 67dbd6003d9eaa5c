// Each library by itself, from the lexer to the JIT. The benchmarks with an
// argument run on a small and on a large program, and count its lines as items.

#include <benchmark/benchmark.h>

#include <utility>

#include "bench/sample_program.h"
#include "ir/serialize.h"
#include "ir/text_parser.h"
#include "ir/text_printer.h"
#include "jit/jit.h"
#include "lexer/lox/lexer.h"
#include "sema/lox/compiler.h"
#include "vm/arrays.h"

namespace tenon {
namespace {

ir::Module Compile(const SourceFile& source) {
  Diagnostics diagnostics;
  return lox::Compile({&source, 1}, {}, diagnostics).value();
}

// Times what `prepare` returns for the sample program.
template <typename Prepare>
void OnSample(benchmark::State& state, Prepare prepare) {
  const SourceFile source("sample",
                          SampleProgram(static_cast<int>(state.range())));
  const auto work = prepare(source);
  for (auto _ : state) benchmark::DoNotOptimize(work());
  state.SetItemsProcessed(state.iterations() * state.range() *
                          kLinesPerSampleUnit);
}

#define TENON_ON_SAMPLE(name, captures, ...)       \
  void name(benchmark::State& state) {             \
    OnSample(state, [](const SourceFile& source) { \
      return [captures] {                          \
        [[maybe_unused]] Diagnostics diagnostics;  \
        return __VA_ARGS__;                        \
      };                                           \
    });                                            \
  }                                                \
  BENCHMARK(name)->Arg(5)->Arg(5000)->Unit(benchmark::kMicrosecond)

vm::Slot Run(const ir::Module& module, jit::Mode::Engine engine) {
  const auto runtime = jit::NewRuntime({engine}, {});
  return runtime->Run(*runtime->Load(Verify(module).value()).value()).result;
}

TENON_ON_SAMPLE(BaseIndexLines, &source,
                SourceFile("copy", std::string(source.text())).Locate(0));
TENON_ON_SAMPLE(LexerLex, &source, lox::Lex(source, diagnostics));
TENON_ON_SAMPLE(ParserParse, &source, lox::Parse(source, {}, diagnostics));
TENON_ON_SAMPLE(SemaCompile, &source, Compile(source));
TENON_ON_SAMPLE(IrCopyAndVerify, module = Compile(source), Verify(module));
TENON_ON_SAMPLE(IrWriteBinary, module = Compile(source),
                ir::WriteBinary(module));
TENON_ON_SAMPLE(IrReadBinary, bytes = ir::WriteBinary(Compile(source)),
                ir::ReadBinary(bytes));
TENON_ON_SAMPLE(IrParseText, text = ir::PrintModule(Compile(source)),
                ir::ParseModule(text));
TENON_ON_SAMPLE(VmLoadAndRun, module = Compile(source),
                Run(module, jit::Mode::kInterpreter));
TENON_ON_SAMPLE(JitCompileEverything, module = Compile(source),
                Run(module, jit::Mode::kCompiler));

void VmNewRuntime(benchmark::State& state) {
  for (auto _ : state) benchmark::DoNotOptimize(jit::NewRuntime({}, {}));
}
BENCHMARK(VmNewRuntime)->Unit(benchmark::kMicrosecond);

void VmAllocate(benchmark::State& state) {
  vm::Runtime runtime;
  for (auto _ : state) {
    benchmark::DoNotOptimize(NewArray(runtime, ir::TypeKind::kAny, 2));
  }
}
BENCHMARK(VmAllocate);

void Fibonacci(benchmark::State& state, jit::Mode::Engine engine) {
  const ir::Module module = Compile(SourceFile(
      "fib",
      "fun f(n) { if (n < 2) return n; return f(n - 1) + f(n - 2); } f(27);"));
  for (auto _ : state) benchmark::DoNotOptimize(Run(module, engine));
}
BENCHMARK_CAPTURE(Fibonacci, vm, jit::Mode::kInterpreter)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Fibonacci, jit, jit::Mode::kTiered)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace tenon
