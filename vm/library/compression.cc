#include "vm/library/compression.h"

#include <zlib.h>

#include <memory>

#include "absl/strings/str_cat.h"
#include "vm/library/numbers.h"
#include "vm/library/operands.h"

namespace tenon::vm {
namespace {

constexpr int kMemoryLevel = 8;  // zlib's default.

struct Direction {
  absl::string_view verb;
  int (*step)(z_stream*, int flush);
  int (*end)(z_stream*);
  size_t footprint;  // With the largest window.
};

constexpr Direction kDeflate = {"compress", deflate, deflateEnd, 268 << 10};
constexpr Direction kInflate = {"uncompress", inflate, inflateEnd, 40 << 10};

// zlib refuses, safely, a stream that has ended or was never started.
struct ZlibStream : Resource {
  explicit ZlibStream(const Direction& direction) : direction(direction) {}
  ~ZlibStream() override { direction.end(&state); }

  void Raise(NativeCall call, absl::string_view cause) const {
    call.runtime.Raise(
        call.self, Fault::kSystem,
        absl::StrCat("Cannot ", direction.verb, ": ", cause, "."));
  }

  const Direction& direction;
  z_stream state = {};
};

Value Adopt(NativeCall call, std::unique_ptr<ZlibStream> stream, int status) {
  if (status != Z_OK) {
    stream->Raise(call, status == Z_STREAM_ERROR ? "bad level or window size"
                                                 : zError(status));
    return {};
  }
  const size_t footprint = stream->direction.footprint;
  return NewResource(call.runtime, std::move(stream), footprint);
}

Value NewDeflater(NativeCall call, int32_t level, int32_t window_bits) {
  auto stream = std::make_unique<ZlibStream>(kDeflate);
  const int status =
      deflateInit2(&stream->state, level, Z_DEFLATED, window_bits, kMemoryLevel,
                   Z_DEFAULT_STRATEGY);
  return Adopt(call, std::move(stream), status);
}

Value NewInflater(NativeCall call, int32_t window_bits) {
  auto stream = std::make_unique<ZlibStream>(kInflate);
  const int status = inflateInit2(&stream->state, window_bits);
  return Adopt(call, std::move(stream), status);
}

Array* Advance(NativeCall call, ZlibStream* stream, Array* input,
               int32_t input_from, int32_t input_to, Array* output,
               int32_t output_from, int32_t output_to, int32_t flush) {
  z_stream& state = stream->state;
  if (!CheckBytes(call, input, input_from, input_to) ||
      !CheckBytes(call, output, output_from, output_to)) {
    return nullptr;
  }
  if (state.state == nullptr || input == output) {
    stream->Raise(call, input == output ? "the output is the input"
                                        : "the stream is closed");
    return nullptr;
  }
  state.next_in = input->data<uint8_t>() + input_from;
  state.avail_in = input_to - input_from;
  state.next_out = output->data<uint8_t>() + output_from;
  state.avail_out = output_to - output_from;
  const int status = stream->direction.step(&state, flush);
  // Z_BUF_ERROR says only that it needs more input, or more room.
  if (status != Z_OK && status != Z_STREAM_END && status != Z_BUF_ERROR) {
    stream->Raise(call, state.msg != nullptr ? state.msg : zError(status));
    return nullptr;
  }
  return NewNumbers<int64_t>(
      call.runtime,
      {status == Z_STREAM_END ? 1 : 0, input_to - input_from - state.avail_in,
       output_to - output_from - state.avail_out});
}

void Close(NativeCall, ZlibStream* stream) {
  stream->direction.end(&stream->state);
}

template <auto kUpdate>
int32_t Checksum(NativeCall call, int32_t sum, Array* bytes, int32_t from,
                 int32_t to) {
  if (!CheckBytes(call, bytes, from, to)) return 0;
  const uint8_t* data = bytes->data<uint8_t>() + from;
  return static_cast<int32_t>(
      kUpdate(static_cast<uint32_t>(sum), data, to - from));
}

constexpr Native kNatives[] = {
    Bind<NewDeflater>("zlib.deflater", Native::kReadsOnly),
    Bind<NewInflater>("zlib.inflater", Native::kReadsOnly),
    Bind<Advance>("zlib.step"),
    Bind<Close>("zlib.close"),
    Bind<Checksum<crc32>>("zlib.crc32", Native::kReadsOnly),
    Bind<Checksum<adler32>>("zlib.adler32", Native::kReadsOnly),
};

}  // namespace

absl::Span<const Native> CompressionNatives() { return kNatives; }

}  // namespace tenon::vm
