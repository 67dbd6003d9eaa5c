#include "jit/deoptimizer.h"

#include <algorithm>
#include <ranges>

#include "vm/conversions.h"
#include "vm/interpreter.h"

namespace tenon::jit {
namespace {

using vm::Slot;

class Deoptimizer {
 public:
  Deoptimizer(vm::Runtime& runtime, const CompiledFrame& frame)
      : runtime_(runtime), frame_(frame), point_(frame.point) {}

  void Run(Slot result) {
    MakeObjects();
    const vm::Site* caller = nullptr;
    for (const Safepoint::Frame& each : std::views::reverse(point_.frames)) {
      const ir::Type gives = each.site->function->definition.result;
      if (caller != nullptr && IsDynamicCall(*caller) && !gives.is_tagged()) {
        PushAdapter(runtime_.fiber, gives.kind);
      }
      Push(each);
      caller = each.site;
    }
    vm::Frame& top = *runtime_.fiber.top;
    if (point_.kind == Safepoint::kExit) {
      top.pc = point_.frames[0].is_new ? nullptr : caller->start;
    } else if (!runtime_.failed()) {
      if (IsDynamicCall(*caller)) {
        result = Box(runtime_.heap, result, KindOf(point_.result)).bits();
      }
      if (caller->instruction().result) top.at(top.pc->result) = result;
      ++top.pc;
    }
  }

 private:
  static bool IsDynamicCall(const vm::Site& site) {
    const ir::Op op = site.instruction().op;
    return op == ir::Op::kDynCall || op == ir::Op::kDynCallOn ||
           op == ir::Op::kDynInvoke;
  }

  Slot Read(const ValueLocation& location) const {
    Slot bits = location.where;
    if (location.kind == ValueLocation::kRegister) {
      bits = frame_.registers[bits];
    }
    if (location.kind == ValueLocation::kStack) bits = frame_.slots[bits];
    if (location.kind == ValueLocation::kObject) {
      bits = vm::Value(objects_[bits]).bits();
    }
    return location.box ? vm::BoxImmediate(bits, KindOf(location.rep)).bits()
                        : bits;
  }

  // They may refer to each other, so all exist before any is filled.
  void MakeObjects() {
    for (const Safepoint::Object& each : point_.objects) {
      objects_.push_back(runtime_.heap.AllocateWithoutCollecting(
          each.shape, runtime_.shapes[each.shape].SizeWith(each.count),
          runtime_.shapes[each.shape].flags));
    }
    for (size_t n = 0; n < objects_.size(); ++n) {
      for (size_t i = 0; i < point_.objects[n].count; ++i) {
        const ValueLocation& location =
            point_.values[point_.objects[n].first_value + i];
        Slot& slot = objects_[n]->slots()[i] = Read(location);
        if (location.rep == Rep::kTagged) {
          runtime_.heap.Store(objects_[n], slot, vm::Value(slot));
        }
      }
    }
  }

  void Push(const Safepoint::Frame& each) {
    vm::Function& function = *each.site->function;
    Slot* registers =
        runtime_.fiber.Push(&function, each.site->step)->registers();
    // The collector looks at a call's operands, which the code may have
    // dropped.
    for (ir::Operand operand : each.site->instruction().operands) {
      if (operand.is_register()) {
        registers[operand.reg().index()] = vm::Value::kNull;
      }
    }
    const ValueLocation* location = point_.values.data() + each.first_value;
    for (ir::Register reg : point_.code->register_lists[each.registers]) {
      registers[reg.index()] = Read(*location++);
    }
  }

  vm::Runtime& runtime_;
  const CompiledFrame& frame_;
  const Safepoint& point_;
  absl::InlinedVector<vm::Object*, 4> objects_;
};

}  // namespace

void Deoptimize(vm::Runtime& runtime, const CompiledFrame& frame, Slot result) {
  Deoptimizer(runtime, frame).Run(result);
}

bool Catches(const vm::Runtime& runtime, const Safepoint& point) {
  return std::ranges::any_of(point.frames, [&](const Safepoint::Frame& frame) {
    return static_cast<bool>(runtime.HandlerAt(*frame.site));
  });
}

}  // namespace tenon::jit
