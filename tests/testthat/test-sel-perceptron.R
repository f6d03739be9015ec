test_that("scores equal those of the plain delta rule", {
  expect_delta_rule(list(x = iris[1:4], y = iris$Species))
  expect_delta_rule(linear_data(60, 20), epochs = 40)
  expect_delta_rule(linear_data(90, 20, classes = 17), epochs = 10, rate = 1, momentum = 0)
  expect_delta_rule(mixed_data(), epochs = 40)
})

test_that("the shortcuts for wide and sparse data change nothing", {
  expect_delta_rule(linear_data(30, 300, classes = 3), epochs = 40)
  expect_delta_rule(thinned_data(30, 300), epochs = 40)
  expect_delta_rule(thinned_data(200, 30, classes = 3), epochs = 10)
  expect_delta_rule(thinned_data(200, 30), epochs = 10, rate = 0.05, momentum = 0.95)
})

test_that("bad settings are named", {
  expect_error(sel_perceptron(rate = 0), "`rate`", class = "featsemble_error_argument")
  expect_error(sel_perceptron(momentum = 1), "`momentum`", class = "featsemble_error_argument")
  expect_error(sel_perceptron(epochs = 0), "`epochs`", class = "featsemble_error_argument")
})
