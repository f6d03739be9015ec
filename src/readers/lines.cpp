#include "readers/lines.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace featsemble {

LineReader::LineReader(std::istream& input, std::function<void()> poll, std::size_t block)
    : input_(input), poll_(std::move(poll)), buffer_(block) {}

bool LineReader::next(std::string_view& line) {
  if (line_feed_ < begin_) line_feed_ = find('\n', begin_, end_);
  std::size_t stop = find('\r', begin_, line_feed_);
  // One byte past the line's end must be in view, to tell CR from CRLF.
  while (stop + 1 >= end_ && !exhausted_) {
    refill();
    stop = find('\r', begin_, line_feed_);
  }
  if (begin_ == end_) return false;

  ++number_;
  if (find('\0', begin_, stop) < stop) {
    fail("There is a zero byte, so this is not UTF-8 text. If it is UTF-16, give that `encoding`.");
  }
  line = {buffer_.data() + begin_, stop - begin_};
  if (number_ == 1 && line.substr(0, 3) == "\xEF\xBB\xBF") line.remove_prefix(3);
  unterminated_ = stop == end_;
  begin_ = std::min(end_, stop + (stop + 1 == line_feed_ ? 2 : 1));
  return true;
}

void LineReader::rewind() {
  input_.clear();
  input_.seekg(0);
  begin_ = end_ = line_feed_ = 0;
  number_ = 0;
  exhausted_ = false;
}

std::size_t LineReader::find(char byte, std::size_t from, std::size_t to) const {
  const void* hit = std::memchr(buffer_.data() + from, byte, to - from);
  return hit ? static_cast<const char*>(hit) - buffer_.data() : to;
}

void LineReader::refill() {
  poll_();
  std::memmove(buffer_.data(), buffer_.data() + begin_, end_ - begin_);
  end_ -= begin_;
  begin_ = 0;
  if (end_ > buffer_.size() / 2) buffer_.resize(2 * buffer_.size());
  input_.read(buffer_.data() + end_, static_cast<std::streamsize>(buffer_.size() - end_));
  if (input_.bad()) fail("The file cannot be read past this line.");
  end_ += input_.gcount();
  exhausted_ = !input_.good();
  line_feed_ = find('\n', 0, end_);
}

}  // namespace featsemble
