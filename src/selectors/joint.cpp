// Greedy searches whose terms look at a candidate f, a chosen feature s and the class Y together.
// All follow from I(f; Y | s), since I(f, s; Y) = I(s; Y) + I(f; Y | s).

#include <numeric>

#include "selectors/greedy.h"

namespace featsemble {

namespace {

struct Triple {
  double conditional;  // I(f; Y | s)
  double joint;        // I(f, s; Y)
  double entropy;      // H(f, s, Y)
};

// A chosen feature, whose gaps are a stratum like its levels.
class Strata {
 public:
  Strata(const CodedTable& table, int chosen, double relevance)
      : table_(&table),
        relevance_(relevance),
        alone_(table.partition(chosen), table.view().xlogx()),
        with_class_(alone_.partition.split_where_changing(table.labels()), table.view().xlogx()) {}

  template <class Term>
  void write_terms(Batch& batch, Term term, Batch::Lanes<double>& terms) const {
    const XLogX& xlogx = table_->view().xlogx();
    const int rows = table_->rows();
    Batch::Lanes<XLogX::Sum> pairs;
    Batch::Lanes<XLogX::Sum> triples;
    batch.sum_cells(alone_, pairs);
    batch.sum_cells(with_class_, triples);
    for (int lane = 0; lane < batch.size(); ++lane) {
      if ((*table_)[batch.feature(lane)].has_gaps) {
        terms[lane] = batch.is_retired(lane) ? 0 : term(with_gaps(batch.feature(lane)));
        continue;
      }
      const double conditional =
          xlogx.bits(triples[lane] - pairs[lane] - with_class_.margin + alone_.margin, rows);
      const double entropy = xlogx.bits(xlogx[rows] - triples[lane], rows);
      terms[lane] = term({conditional, relevance_ + conditional, entropy});
    }
  }

 private:
  // The feature's gaps are spread within each stratum.
  Triple with_gaps(int feature) const {
    check_cancelled();
    const XLogX& xlogx = table_->view().xlogx();
    double conditional = 0;
    double entropy = xlogx.bits(xlogx[table_->rows()] - with_class_.margin, table_->rows());
    const auto add = [&](int stratum, Contingency& counts) {
      counts.spread_gaps();
      const Information information = counts.information(xlogx);
      const double share = 1.0 * alone_.partition.size(stratum) / table_->rows();
      conditional += share * information.mutual;
      entropy += share * (information.first - information.mutual);
    };
    const double cells =
        1.0 * (*table_)[feature].levels * alone_.partition.groups() * table_->view().classes();
    cells <= table_->rows() ? count_together(feature, add) : count_in_turn(feature, add);
    return {conditional, relevance_ + conditional, entropy};
  }

  // These two call visit(stratum, its table of the feature against the class). This one is for
  // small tables, which one pass over the listed rows fills.
  template <class Visit>
  void count_together(int feature, Visit visit) const {
    const CodedColumn& column = (*table_)[feature];
    const Partition& parts = with_class_.partition;
    const std::size_t codes = column.levels + 1;
    std::vector<int> by_part(parts.groups() * codes, 0);
    for (int code = 0; code <= column.levels; ++code) {
      for (const int row : column.listed(code)) ++by_part[parts.group_of[row] * codes + code];
    }
    Contingency counts;
    for (int stratum = 0, part = 0; stratum < alone_.partition.groups(); ++stratum) {
      counts.reset(column.levels, table_->view().classes(), 0);
      for (; parts.starts[part] < alone_.partition.starts[stratum + 1]; ++part) {
        const int label = table_->labels()[parts.members(part)[0]];
        int* own = &by_part[part * codes];
        own[column.usual] = parts.size(part) - std::accumulate(own, own + codes, 0);
        for (int code = 0; code <= column.levels; ++code) counts.at(code, label) = own[code];
      }
      visit(stratum, counts);
    }
  }

  // Here a stratum's table has only the levels that occur in it.
  template <class Visit>
  void count_in_turn(int feature, Visit visit) const {
    const View& view = table_->view();
    const Partition& strata = alone_.partition;
    std::vector<int> codes;
    table_->expand(feature, codes);
    Contingency counts;
    const int gap = (*table_)[feature].levels;
    std::vector<int> place_of(gap + 1, -1);
    for (int stratum = 0; stratum < strata.groups(); ++stratum) {
      const Span<const int> rows = strata.members(stratum);
      check_cancelled();
      int levels = 0;
      for (const int row : rows) {
        if (codes[row] != gap && place_of[codes[row]] < 0) place_of[codes[row]] = levels++;
      }
      place_of[gap] = levels;
      counts.reset(levels, view.classes(), view.sample().columns[feature]);
      for (const int row : rows) ++counts.at(place_of[codes[row]], table_->labels()[row]);
      for (const int row : rows) place_of[codes[row]] = -1;
      visit(stratum, counts);
    }
  }

  const CodedTable* table_;
  double relevance_;
  Partner alone_;
  Partner with_class_;
};

template <double (*Term)(const Triple&)>
Terms terms_with(const CodedTable& table, int chosen, double its_relevance) {
  return
      [strata = Strata(table, chosen, its_relevance)](Batch& batch, Batch::Lanes<double>& terms) {
        strata.write_terms(
            batch, [](const Triple& triple) { return Term(triple); }, terms);
      };
}

double conditional(const Triple& triple) { return triple.conditional; }
double joint(const Triple& triple) { return triple.joint; }
double normalised_joint(const Triple& triple) {
  return triple.entropy > 0 ? triple.joint / triple.entropy : 0;
}

}  // namespace

// The sum of I(f, s; Y) (Yang and Moody 1999).
Result select_jmi(Request request) {
  return greedy_search(request, {Criterion::Fold::kSum, terms_with<joint>});
}

// The minimum of I(f, s; Y) (Bennasar, Hicks and Setchi 2015).
Result select_jmim(Request request) {
  return greedy_search(request, {Criterion::Fold::kMinimum, terms_with<joint>});
}

// The sum of I(f, s; Y) / H(f, s, Y) (Meyer and Bontempi 2006).
Result select_disr(Request request) {
  return greedy_search(request, {Criterion::Fold::kSum, terms_with<normalised_joint>});
}

// The minimum of I(f; Y) and each I(f; Y | s) (Fleuret 2004).
Result select_cmim(Request request) {
  return greedy_search(request, {Criterion::Fold::kMinimumWithRelevance, terms_with<conditional>});
}

}  // namespace featsemble
