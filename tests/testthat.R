library(testthat)
library(featsemble)

test_check("featsemble")
