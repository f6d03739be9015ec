// Feeds damaged files to the parsers, which must return or throw ParseError. From the top folder:
//
//   g++ -std=c++17 -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all
//     -D_GLIBCXX_ASSERTIONS -Isrc tests/fuzz/readers.cpp src/readers/*.cpp -o fuzz
//   ./fuzz SEED COUNT

#include <array>
#include <cstdlib>
#include <iostream>
#include <limits>
#include <random>
#include <sstream>
#include <string>
#include <vector>

#include "readers/arff.h"
#include "readers/libsvm.h"
#include "readers/outline.h"

namespace {

using namespace featsemble;

constexpr std::array<const char*, 6> samples{
    "% c\n@relation r\n@attribute a integer [1,10]\n@attribute 'b c' {x,'y\\'z',\"?\"} % c\n"
    "@attribute s string\n@attribute d date 'yyyy'\n@data\n1,x,'a\\n',2001\n? '?' b "
    "?,\n2,x,c,1,{2}\n",
    "@relation r\r\n@attribute a real\r\n@attribute y {n,p,a,b,c,d,e,f,\r\ng,h}\r\n@data\r\n"
    "{0 2,1 p}\r\n{}\r\n3,h\r\n{1 ?,0 1e5},{3}\r\n",
    "@relation k\n@attribute a real[0,1]\n@attribute c{p,n}\n@inputs a\n@outputs c\n@data\n"
    "<null>, p\n.5, n",
    "+1 qid:3 1:2 3:-1.5e3 # c\n-1 7:1 0:?\n\n2\n",
    "1 5 9\n\n2 3\n",
    "\xEF\xBB\xBFTitle\na,\"b \"\"c\"\"\",d\r1,\"x\ny\",2,5\n;\t| \"q\\\"\" \xC2\xA0\n"};

constexpr std::array<const char*, 24> pieces{
    "\n", "\r", ",",  " ",     "'",          "\"",          "\\",         "{",
    "}",  "%",  ":",  "?",     "#",          "@data\n",     "@attribute", "2147483647",
    "-1", "{}", ",,", "1e999", "4294967296", "99999999999", "qid:",       "nan"};

std::string damage(std::mt19937& random) {
  std::string text = samples[random() % samples.size()];
  for (auto edits = random() % 5; edits > 0; --edits) {
    const std::size_t at = random() % (text.size() + 1);
    switch (random() % 8) {
      case 0:
        text.resize(at);
        break;
      case 1:
        text.insert(at, 1, static_cast<char>(random()));
        break;
      case 2:
        text.insert(at, text.substr(random() % (text.size() + 1), random() % 80));
        break;
      case 3:
      case 4:
        text.erase(at, random() % 6);
        break;
      default:
        text.insert(at, pieces[random() % pieces.size()]);
    }
  }
  return text;
}

const Gaps& gaps() {
  static const Gaps gaps{{"?", "NA"}, std::numeric_limits<double>::quiet_NaN()};
  return gaps;
}

void compress(const SparseRows& matrix, int first, int width) {
  std::vector<int> starts(width + 1), rows(matrix.entries());
  std::vector<double> values(matrix.entries());
  matrix.to_columns(first, starts, rows, values);
  if (starts.front() != 0 || starts.back() != static_cast<int>(values.size())) std::abort();
}

void try_arff(LineReader& lines) {
  ArffReader reader(lines, gaps());
  const auto& attributes = reader.header().attributes;
  if (reader.sparse()) {
    compress(reader.read_sparse(), 0, static_cast<int>(attributes.size()));
    return;
  }
  std::vector<std::vector<double>> numbers(attributes.size(), std::vector<double>(reader.rows()));
  std::vector<std::vector<int>> codes(attributes.size(), std::vector<int>(reader.rows()));
  std::vector<ArffColumn> columns;
  for (std::size_t j = 0; j < attributes.size(); ++j) {
    const bool numeric = attributes[j].type == ArffAttribute::Type::numeric;
    columns.push_back({numeric ? numbers[j].data() : nullptr, codes[j].data()});
  }
  reader.read_dense(columns, -1);
}

void try_libsvm(LineReader& lines, std::mt19937& random) {
  const LibsvmOptions options{random() % 2 == 0, random() % 2 == 0, random() % 2 == 0, 9999,
                              gaps()};
  const LibsvmData data = read_libsvm(lines, options);
  compress(data.x, data.first_index, data.last_index - data.first_index + 1);
}

void try_delimited(LineReader& lines, std::mt19937& random) {
  const char separator = ",;\t| "[random() % 5];
  outline_rows(lines, separator, random() % 3, random() % 2 == 0);
  lines.rewind();
  for (const std::string& cell : first_row_cells(lines, separator, random() % 4)) {
    resembles_number(cell);
  }
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 3) return EXIT_FAILURE;
  std::mt19937 random(std::strtoul(argv[1], nullptr, 10));
  std::array<long, 3> accepted{};
  for (long left = std::strtol(argv[2], nullptr, 10); left > 0; --left) {
    const std::string text = damage(random);
    for (std::size_t parser = 0; parser < accepted.size(); ++parser) {
      std::istringstream input(text);
      // Tiny blocks put a block's edge at every kind of place.
      LineReader lines(
          input, [] {}, 1 + random() % 40);
      try {
        if (parser == 0) try_arff(lines);
        if (parser == 1) try_libsvm(lines, random);
        if (parser == 2) try_delimited(lines, random);
        ++accepted[parser];
      } catch (const ParseError& error) {
        if (error.line < 0) std::abort();
      }
    }
  }
  std::cout << "Accepted as ARFF " << accepted[0] << ", as LIBSVM " << accepted[1]
            << ", as delimited text " << accepted[2] << "\n";
}
