# Installs featsemble, selects features on the UCI Sonar data, and saves a plot.
#
#   Rscript inst/scripts/quickstart.R [PLOT.png]

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
here <- dirname(normalizePath(gsub("~+~", " ", script, fixed = TRUE)))
root <- dirname(dirname(here))
source(file.path(here, "setup.R"))

prepare_to_install()
install_missing(c(dependencies(root, c("Imports", "LinkingTo")), mlbench = "0.0"))
install_featsemble(root)

library(featsemble)
data(Sonar, package = "mlbench")
set.seed(1)
fit <- select_features(Class ~ ., Sonar)
print(fit)

folder <- if (file.access(".", 2) == 0) "." else "~"
file <- c(commandArgs(trailingOnly = TRUE), file.path(folder, "featsemble-sonar.png"))[1]
ggplot2::ggsave(file, plot(fit), width = 6.5, height = 5, dpi = 110)
cat("\nSaved the plot as", normalizePath(file), "\n")
