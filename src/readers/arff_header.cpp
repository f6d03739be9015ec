#include "readers/arff_header.h"

#include "readers/arff_tokens.h"
#include "readers/text.h"

namespace featsemble {
namespace {

using Tokens = std::vector<ArffToken>;
using Type = ArffAttribute::Type;

bool next_tokens(LineReader& lines, Tokens& tokens) {
  for (std::string_view line; lines.next(line);) {
    split_arff_line(line, lines, tokens);
    drop_empty_tokens(tokens);
    if (!tokens.empty()) return true;
  }
  return false;
}

// The list starts at `tokens[from]` and may run over several lines.
void read_levels(LineReader& lines, Tokens& tokens, std::size_t from, ArffAttribute& attribute) {
  const std::int64_t opening = lines.number();
  do {
    for (std::size_t k = from; k < tokens.size(); ++k) {
      if (tokens[k].kind == ArffToken::Kind::close) return;
      attribute.levels.find_or_add(tokens[k].text());
    }
    from = 0;
  } while (next_tokens(lines, tokens) &&
           (tokens[0].is_quoted() || tokens[0].raw.substr(0, 1) != "@"));
  throw ParseError(opening, "The levels of " + excerpt(attribute.name) + " have no closing brace.");
}

Type parse_type(std::string_view word, const std::string& name, const LineReader& lines) {
  // KEEL may write a range straight after the type: `real[0,1]`.
  const std::string type = lower_case(word.substr(0, word.find('[')));
  if (type == "numeric" || type == "real" || type == "integer") return Type::numeric;
  if (type == "string") return Type::string;
  if (type == "date") return Type::date;
  if (type == "relational") {
    lines.fail(excerpt(name) + " is relational: it holds a table in each row, not a feature.");
  }
  lines.fail(excerpt(name) + " has the unknown type " + excerpt(word) +
             ". A name with spaces needs quotes.");
}

ArffAttribute read_attribute(LineReader& lines, Tokens& tokens) {
  if (tokens.size() < 3 || tokens[1].is_brace()) lines.fail("@attribute needs a name and a type.");
  ArffAttribute attribute;
  attribute.name = tokens[1].text();
  if (tokens[2].kind == ArffToken::Kind::open) {
    attribute.type = Type::nominal;
    read_levels(lines, tokens, 3, attribute);
    return attribute;
  }
  attribute.type = parse_type(tokens[2].raw, attribute.name, lines);
  if (attribute.type == Type::date && tokens.size() > 3) attribute.date_format = tokens[3].text();
  // A sparse row leaves out code 0, which must not pass for some other row's text.
  if (attribute.type != Type::numeric) attribute.levels.find_or_add("");
  return attribute;
}

void append_names(const Tokens& tokens, std::vector<std::string>& names) {
  for (std::size_t k = 1; k < tokens.size(); ++k) names.push_back(tokens[k].text());
}

}  // namespace

ArffHeader read_arff_header(LineReader& lines) {
  ArffHeader header;
  for (Tokens tokens; next_tokens(lines, tokens);) {
    const std::string keyword = lower_case(tokens[0].raw);
    if (keyword == "@attribute") {
      header.attributes.push_back(read_attribute(lines, tokens));
    } else if (keyword == "@inputs" || keyword == "@input") {
      append_names(tokens, header.inputs);
    } else if (keyword == "@outputs" || keyword == "@output") {
      append_names(tokens, header.outputs);
    } else if (keyword == "@data") {
      if (header.attributes.empty()) lines.fail("No @attribute comes before @data.");
      if (tokens.size() > 1) lines.fail("The rows must start on the line after @data.");
      return header;
    } else if (keyword != "@relation") {
      lines.fail("Expected @relation, @attribute or @data, not " + excerpt(tokens[0].raw) + ".");
    }
  }
  lines.fail("The file ends before its @data line: it is cut short, or is not ARFF.");
}

}  // namespace featsemble
