#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <istream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace featsemble {

// What is wrong with a file, as a sentence, and the line on which it shows.
struct ParseError : std::runtime_error {
  ParseError(std::int64_t at, const std::string& cause) : std::runtime_error(cause), line(at) {}
  std::int64_t line;
};

// The lines of a stream, read a block at a time so that memory does not grow with the file. A line
// ends at LF, CRLF or CR, and a UTF-8 byte-order mark is passed over.
class LineReader {
 public:
  // `poll` is called once a block, and may throw to end the reading.
  LineReader(std::istream& input, std::function<void()> poll, std::size_t block = 1 << 18);

  // The view lasts until the next call.
  bool next(std::string_view& line);
  void rewind();

  std::int64_t number() const { return number_; }
  // Did the file end within the latest line?
  bool unterminated() const { return unterminated_; }
  [[noreturn]] void fail(const std::string& cause) const { throw ParseError(number_, cause); }

 private:
  std::size_t find(char byte, std::size_t from, std::size_t to) const;
  void refill();

  std::istream& input_;
  std::function<void()> poll_;
  std::vector<char> buffer_;
  std::size_t begin_ = 0;
  std::size_t end_ = 0;
  std::size_t line_feed_ = 0;  // Remembered, or a file without any would be searched once a line.
  std::int64_t number_ = 0;
  bool exhausted_ = false;
  bool unterminated_ = false;
};

}  // namespace featsemble
