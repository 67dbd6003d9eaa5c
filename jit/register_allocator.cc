#include "jit/register_allocator.h"

#include <algorithm>
#include <bit>
#include <queue>
#include <ranges>
#include <utility>

namespace tenon::jit {
namespace {

constexpr uint32_t kNever = UINT32_MAX;
// Registers of each kind that are left free for a loop's temporaries.
constexpr int kLoopReserve = 3;

constexpr uint32_t Bit(Reg reg) { return uint32_t{1} << reg; }

class Allocator {
 public:
  Allocator(const Graph& graph, const Schedule& schedule,
            const Machine& machine)
      : graph_(graph),
        schedule_(schedule),
        machine_(machine),
        values_(schedule.value_count()),
        at_end_(graph.block_count()) {
    out_.nodes.resize(schedule[schedule.order().back()].last + 1);
    out_.edge_moves.resize(graph.block_count());
  }

  Allocation Run() && {
    for (BlockId block : schedule_.order()) Survey(block);
    for (BlockId block : schedule_.order()) AllocateBlock(block);
    for (BlockId block : schedule_.order()) ConnectEdge(block);
    AssignSlots();
    return std::move(out_);
  }

 private:
  struct ValueInfo {
    std::vector<uint32_t> uses;  // Other than by states, in order.
    uint32_t start = 0;
    uint32_t end = 0;
    NodeId feeds;  // A phi whose register it would best have.
    Reg preferred = kNoReg;
    bool spilled = false;
  };

  ValueInfo& Info(NodeId value) { return values_[schedule_.NumberOf(value)]; }

  void Survey(BlockId id) {
    const Block& block = graph_[id];
    uint32_t position = schedule_[id].first;
    auto reach = [&](NodeId value) { Info(value).end = position; };
    auto use = [&](NodeId value) {
      Info(value).uses.push_back(position);
      reach(value);
    };
    for (NodeId phi : block.phis) Info(phi).start = Info(phi).end = position;
    for (NodeId each : block.nodes) {
      const Node& node = graph_[each];
      ++position;
      if (schedule_.IsValue(each)) Info(each).start = Info(each).end = position;
      for (size_t i = 0; i < node.inputs.size(); ++i) {
        const NodeId input = node.inputs[i];
        if (!schedule_.IsValue(input)) continue;
        use(input);
        Reg& preferred = Info(input).preferred;
        if (preferred != kNoReg) continue;
        if (node.op == Op::kCall) {
          preferred = machine_.ArgumentRegister(i, graph_[input].rep);
        }
        if (node.op == Op::kReturn) {
          preferred = machine_.ResultRegister(graph_[input].rep);
        }
      }
      schedule_.ForEachStateValue(node, reach);
    }
    for (BlockId to : block.successors) {
      for (NodeId phi : graph_[to].phis) {
        const NodeId input =
            graph_[phi].inputs[graph_.PredecessorIndex(id, to)];
        if (!schedule_.IsValue(input)) continue;
        use(input);
        Info(input).feeds = phi;
      }
    }
    schedule_[id].live_out.ForEach(
        [&](uint32_t n) { values_[n].end = position; });
  }

  // In a loop, a use that is behind comes round again.
  uint32_t NextUse(NodeId value) {
    const ValueInfo& info = Info(value);
    const auto next = std::ranges::lower_bound(info.uses, position_);
    const uint32_t ahead = next == info.uses.end() ? kNever : *next;
    const BlockId header = schedule_[block_].loop;
    if (!header) return ahead;
    const Schedule::BlockInfo& loop = schedule_[header];
    if (ahead <= loop.loop_end) return ahead;
    const auto again = std::ranges::lower_bound(info.uses, loop.first);
    if (again != next && info.start < loop.first) {
      return loop.loop_end + (*again - loop.first);
    }
    return ahead == kNever ? kNever : ahead + (loop.loop_end - loop.first);
  }

  uint32_t Candidates(NodeId value) const {
    const uint32_t floats = ~uint32_t{0} << kFirstFloat;
    return machine_.allocatable &
           (graph_[value].rep == Rep::kF64 ? floats : ~floats);
  }

  uint32_t Free(uint32_t candidates) const {
    for (Reg reg = 0; reg < kRegisterCount; ++reg) {
      if (file_[reg]) candidates &= ~Bit(reg);
    }
    return candidates;
  }

  void Evict(Reg reg) {
    if (file_[reg]) Info(std::exchange(file_[reg], NodeId())).spilled = true;
  }

  // Gives `value` a register that is not `pinned`, evicting if it must.
  Reg Assign(NodeId value, uint32_t pinned, Reg fallback = kNoReg) {
    const uint32_t candidates = Candidates(value) & ~pinned;
    const uint32_t free = Free(candidates);
    Reg reg = kNoReg;
    auto consider = [&](Reg hint) {
      if (reg == kNoReg && hint != kNoReg && (free & Bit(hint)) != 0) {
        reg = hint;
      }
    };
    NodeId phi = Info(value).feeds;
    for (int hops = 0; phi && hops < 3; ++hops, phi = Info(phi).feeds) {
      consider(Info(phi).preferred);
    }
    consider(Info(value).preferred);
    consider(fallback);
    if (free != 0) consider(std::countr_zero(free));
    if (reg == kNoReg) Evict(reg = Furthest(candidates));
    file_[reg] = value;
    if (const NodeId fed = Info(value).feeds;
        fed && Info(fed).preferred == kNoReg) {
      Info(fed).preferred = reg;
    }
    return reg;
  }

  Reg Furthest(uint32_t candidates) {
    TENON_CHECK(candidates != 0);
    Reg best = kNoReg;
    uint32_t furthest = 0;
    for (; candidates != 0; candidates &= candidates - 1) {
      const Reg reg = std::countr_zero(candidates);
      if (const uint32_t next = NextUse(file_[reg]); next >= furthest) {
        best = reg;
        furthest = next;
      }
    }
    return best;
  }

  void EnterBlock() {
    const Block& block = graph_[block_];
    const Schedule::BlockInfo& info = schedule_[block_];
    if (block.predecessors.empty()) return;
    const bool is_header = info.loop == block_;
    const BlockId from =
        is_header ? block.predecessors[0]
                  : std::ranges::max(block.predecessors, {}, [&](BlockId id) {
                      return graph_[id].frequency;
                    });
    file_ = at_end_[from];
    for (Reg reg = 0; reg < kRegisterCount; ++reg) {
      const NodeId value = file_[reg];
      if (!value) continue;
      if (!info.live_in.Contains(schedule_.NumberOf(value))) {
        file_[reg] = NodeId();
      } else if (is_header &&
                 (info.loop_calls || NextUse(value) > info.loop_end)) {
        Evict(reg);
      }
    }
    AssignPhis(from);
    if (is_header && !info.loop_calls) LoadLoopInvariants();
  }

  void AssignPhis(BlockId from) {
    const size_t index = graph_.PredecessorIndex(from, block_);
    std::vector<NodeId> homeless;
    for (NodeId phi : graph_[block_].phis) {
      const Reg reg = at_end_[from].Find(graph_[phi].inputs[index]);
      if (reg != kNoReg && (Free(Candidates(phi)) & Bit(reg)) != 0) {
        file_[Info(phi).preferred = reg] = phi;
      } else {
        homeless.push_back(phi);
      }
    }
    for (NodeId phi : homeless) {
      const uint32_t candidates = Candidates(phi);
      if (Free(candidates) != 0 ||
          NextUse(file_[Furthest(candidates)]) > NextUse(phi)) {
        Info(phi).preferred = Assign(phi, 0);
      } else {
        Info(phi).spilled = true;
      }
    }
  }

  void LoadLoopInvariants() {
    const Schedule::BlockInfo& loop = schedule_[block_];
    loop.live_in.ForEach([&](uint32_t number) {
      const NodeId value = schedule_.ValueOf(number);
      if (file_.Find(value) == kNoReg && NextUse(value) <= loop.loop_end &&
          std::popcount(Free(Candidates(value))) > kLoopReserve) {
        Assign(value, 0);
      }
    });
  }

  // For each node of the block, the values that are dead after it.
  std::vector<absl::InlinedVector<NodeId, 2>> FindDeaths() {
    const std::vector<NodeId>& nodes = graph_[block_].nodes;
    std::vector<absl::InlinedVector<NodeId, 2>> deaths(nodes.size());
    BitSet live = schedule_[block_].live_out;
    for (size_t i = nodes.size(); i-- > 0;) {
      const Node& node = graph_[nodes[i]];
      auto use = [&](NodeId value) {
        if (!schedule_.IsValue(value) ||
            live.Contains(schedule_.NumberOf(value))) {
          return;
        }
        live.Insert(schedule_.NumberOf(value));
        deaths[i].push_back(value);
      };
      auto note_live = [&] {
        live.ForEach([&](uint32_t number) {
          const NodeId value = schedule_.ValueOf(number);
          // The runtime reads a call's state when the registers are gone.
          values_[number].spilled |= node.Has(kClobbers);
          if (graph_[value].rep == Rep::kTagged) {
            out_.nodes[schedule_[block_].first + 1 + i].tagged.push_back(value);
          }
        });
      };
      use(nodes[i]);
      if (schedule_.IsValue(nodes[i])) live.Erase(schedule_.NumberOf(nodes[i]));
      schedule_.ForEachStateValue(node, use);
      if (node.Has(kClobbers)) note_live();
      for (NodeId input : node.inputs) use(input);
      if (node.op == Op::kNew) note_live();
    }
    return deaths;
  }

  void AllocateBlock(BlockId id) {
    block_ = id;
    position_ = schedule_[id].first;
    EnterBlock();
    out_.nodes[position_].registers = file_;
    const auto deaths = FindDeaths();
    for (size_t i = 0; i < deaths.size(); ++i) {
      ++position_;
      AllocateNode(graph_[id].nodes[i], deaths[i]);
    }
    at_end_[id] = file_;
  }

  void AllocateNode(NodeId id, absl::Span<const NodeId> deaths) {
    const Node& node = graph_[id];
    Allocation::OfNode& out = out_.nodes[position_];
    if (!node.Has(kAnyLocation)) LoadInputs(node, out);
    out.registers = file_;
    auto release = [&](NodeId value) {
      if (const Reg reg = file_.Find(value); reg != kNoReg) {
        file_[reg] = NodeId();
      }
    };
    for (NodeId value : deaths) release(value);
    if (node.Has(kClobbers)) file_ = {};
    if (node.rep == Rep::kNone) return;

    out.result = node.Has(kClobbers) ? machine_.ResultRegister(node.rep)
                 : node.op == Op::kParam
                     ? machine_.ArgumentRegister(node.imm, node.rep)
                     : kNoReg;
    if (out.result != kNoReg) {
      file_[out.result] = id;
    } else {
      ++position_;
      out.result = Assign(
          id, 0,
          node.inputs.empty() ? kNoReg : out.registers.Find(node.inputs[0]));
      --position_;
    }
    if (std::ranges::count(deaths, id) > 0) release(id);
  }

  void LoadInputs(const Node& node, Allocation::OfNode& out) {
    uint32_t pinned = 0;
    for (NodeId input : node.inputs) {
      if (const Reg reg = file_.Find(input); reg != kNoReg) pinned |= Bit(reg);
    }
    for (NodeId input : node.inputs) {
      if (!schedule_.IsValue(input) || file_.Find(input) != kNoReg) continue;
      const Reg reg = Assign(input, pinned);
      pinned |= Bit(reg);
      out.reloads.push_back({input, reg});
    }
  }

  void ConnectEdge(BlockId from) {
    if (graph_[from].successors.size() != 1) return;
    const BlockId to = graph_[from].successors[0];
    const RegisterFile& wanted = out_.nodes[schedule_[to].first].registers;
    auto add = [&](NodeId source, Location target) {
      out_.edge_moves[from].push_back(
          {{source, at_end_[from].Find(source)}, target});
    };
    for (NodeId phi : graph_[to].phis) {
      add(graph_[phi].inputs[graph_.PredecessorIndex(from, to)],
          {phi, wanted.Find(phi)});
    }
    schedule_[to].live_in.ForEach([&](uint32_t number) {
      const NodeId value = schedule_.ValueOf(number);
      if (const Reg reg = wanted.Find(value); reg != kNoReg) {
        add(value, {value, reg});
      }
    });
  }

  // Values are numbered in the order of their starts.
  void AssignSlots() {
    out_.slots = {graph_.node_count(), Allocation::kNoSlot};
    using Lease = std::pair<uint32_t, uint32_t>;  // Its end, and the slot.
    std::priority_queue<Lease, std::vector<Lease>, std::greater<>> leases;
    for (uint32_t number = 0; number < values_.size(); ++number) {
      const ValueInfo& info = values_[number];
      if (!info.spilled) continue;
      uint32_t slot = out_.slot_count;
      if (!leases.empty() && leases.top().first < info.start) {
        slot = leases.top().second;
        leases.pop();
      } else {
        ++out_.slot_count;
      }
      leases.emplace(info.end, slot);
      out_.slots[schedule_.ValueOf(number)] = slot;
    }
  }

  const Graph& graph_;
  const Schedule& schedule_;
  const Machine& machine_;
  std::vector<ValueInfo> values_;
  IdVector<BlockId, RegisterFile> at_end_;
  Allocation out_;

  BlockId block_;
  uint32_t position_ = 0;
  RegisterFile file_;
};

}  // namespace

Allocation AllocateRegisters(const Graph& graph, const Schedule& schedule,
                             const Machine& machine) {
  return Allocator(graph, schedule, machine).Run();
}

}  // namespace tenon::jit
