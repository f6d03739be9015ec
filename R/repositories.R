#' Public data repositories
#'
#' Where to find classification data, and the call to [read_dataset()] that reads each source's
#' files. A path may also be a URL, and a file may stay compressed.
#'
#' @section UCI Machine Learning Repository:
#' Most sets are a `.data` file without a header, beside a `.names` file. If that is a C4.5 schema
#' it gives the names and levels. If it is prose, look in it for the position of the class.
#' ```r
#' train <- read_dataset("adult.data")
#' adult <- as_dataset(train, test = read_dataset("adult.test", like = train))
#' read_dataset("wdbc.data", target = 2, ignore = 1)
#' read_dataset("wine.zip", member = "wine.data", target = 1)
#' ```
#' The sets of the NIPS 2003 feature selection challenge keep their labels in a file of their own.
#' ```r
#' train <- read_dataset("dexter_train.data")
#' read_dataset("dexter_valid.data", labels = "../dexter_valid.labels", like = train)
#' ```
#'
#' @section UCI KDD Archive:
#' Larger sets in the same form, usually compressed.
#' ```r
#' read_dataset("covtype.data.gz")
#' ```
#'
#' @section OpenML and KEEL:
#' Both publish ARFF. OpenML states the target on the set's page, not in the file, so name it if it
#' is neither last nor called `class`. A KEEL file declares its own.
#' ```r
#' read_dataset("dataset_31_credit-g.arff")
#' train <- read_dataset("iris-10-1tra.dat")
#' read_dataset("iris-10-1tst.dat", like = train)
#' ```
#'
#' @section LIBSVM data sets:
#' A test file often stops at a lower index than its training file, so read it with `like`.
#' ```r
#' train <- read_dataset("a1a")
#' read_dataset("a1a.t", like = train)
#' ```
#'
#' @section Kaggle:
#' CSV files, often in one archive. A competition's test file has no labels.
#' ```r
#' train <- read_dataset("titanic.zip", "Survived", member = "train.csv", ignore = "PassengerId")
#' read_dataset("titanic.zip", member = "test.csv", like = train)
#' ```
#'
#' @section Gene Expression Omnibus (GEO):
#' A series matrix holds the measurements and the samples' characteristics. If it is not clear
#' which of those is the class, the error lists them.
#' ```r
#' read_dataset("GSE0000_series_matrix.txt.gz", target = "disease state", group = "patient")
#' ```
#' Sequencing studies leave that table empty, and give counts in a supplementary file.
#' ```r
#' read_dataset("GSE0000_counts.tsv.gz", features_in = "rows", labels = "samples.csv")
#' ```
#'
#' @section ArrayExpress:
#' The processed matrix has features in rows, and the SDRF file describes the samples. They are
#' matched through whichever of its columns holds the matrix's column names.
#' ```r
#' read_dataset("processed.txt",
#'   features_in = "rows", labels = "E-MTAB-0000.sdrf.txt", target = "Factor Value[disease]"
#' )
#' ```
#'
#' @section The Cancer Genome Atlas (TCGA):
#' Portals that merge its samples give a matrix with genes in rows, and a clinical table. A sample
#' that is not in the clinical table has no label.
#' ```r
#' read_dataset("expression.tsv.gz",
#'   features_in = "rows", labels = "clinical.tsv", target = "subtype", group = "patient"
#' )
#' ```
#'
#' @section Play tennis:
#' The package comes with the 14 days of weather from Quinlan's "Induction of decision trees"
#' (1986), small enough to check a score by hand.
#'
#' @examples
#' tennis <- read_dataset(system.file("extdata", "play_tennis.arff", package = "featsemble"))
#' as.data.frame(tennis)
#' @family datasets
#' @aliases play_tennis
#' @name repositories
NULL
