// Greedy searches whose terms look at a candidate f, a chosen feature s and the class Y together.
// All follow from I(f; Y | s), since I(f, s; Y) = I(s; Y) + I(f; Y | s).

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
        with_class_(alone_.partition.split_by(table.labels(), table.view().classes()),
                    table.view().xlogx()) {}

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
        terms[lane] = term(with_gaps(batch.feature(lane)));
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
    const View& view = table_->view();
    const XLogX& xlogx = view.xlogx();
    const Partition& strata = alone_.partition;
    std::vector<int> codes;
    table_->expand(feature, codes);
    Contingency counts;
    // A stratum's table has only the levels that occur in it.
    const int gap = (*table_)[feature].levels;
    std::vector<int> place_of(gap + 1, -1);
    double conditional = 0;
    double entropy = xlogx.bits(xlogx[table_->rows()] - with_class_.margin, table_->rows());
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
      counts.spread_gaps();
      const Information information = counts.information(xlogx);
      const double share = 1.0 * strata.size(stratum) / table_->rows();
      conditional += share * information.mutual;
      entropy += share * (information.first - information.mutual);
    }
    return {conditional, relevance_ + conditional, entropy};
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
