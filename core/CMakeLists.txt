find_package(OpenCVModules REQUIRED COMPONENTS core imgproc imgcodecs)
find_package(fmt REQUIRED GLOBAL)
find_package(nlohmann_json REQUIRED GLOBAL)
find_package(TBB REQUIRED)

add_library(seamscope_core STATIC
  binding/arguments.cpp
  binding/bind.cpp
  binding/buffer_table.cpp
  binding/conversions.cpp
  binding/covering.cpp
  binding/guess.cpp
  binding/launch_choice.cpp
  binding/names.cpp
  binding/values.cpp
  compare/alignment.cpp
  compare/difference.cpp
  compare/heatmap.cpp
  compare/pixel_error.cpp
  compare/variation.cpp
  compare/zero_fill.cpp
  diagnosis/diagnosis.cpp
  diagnosis/disagreement.cpp
  diagnosis/failed_launch.cpp
  diagnosis/patterns/patterns.cpp
  diagnosis/stopped_kernel.cpp
  diagnosis/stray_writes.cpp
  diagnosis/unexplained.cpp
  diagnosis/unwritten.cpp
  filters/diffusion.cpp
  filters/diffusion_reference.cpp
  filters/filter.cpp
  filters/gradient.cpp
  filters/heat.cpp
  filters/parameter.cpp
  filters/plans.cpp
  filters/prewitt.cpp
  filters/references.cpp
  filters/sobel.cpp
  filters/triangular.cpp
  image/convert.cpp
  image/display_range.cpp
  image/image.cpp
  image/opencv.cpp
  inspect/error_survey.cpp
  inspect/value_statistics.cpp
  inspect/worst_pixels.cpp
  job/challenges.cpp
  job/check_notes.cpp
  job/checker.cpp
  job/examination.cpp
  job/expectations.cpp
  job/foreign_check.cpp
  job/job.cpp
  job/job_text.cpp
  job/own_checker.cpp
  job/passes.cpp
  job/prepared_input.cpp
  job/reference_cache.cpp
  job/rehearsal.cpp
  job/scope.cpp
  job/tracing.cpp
  plan/device.cpp
  plan/encoding.cpp
  plan/guarded_buffer.cpp
  plan/launches.cpp
  plan/performance.cpp
  plan/plan_runner.cpp
  plan/program.cpp
  plan/validate.cpp
  recipe/arithmetic.cpp
  recipe/expression.cpp
  recipe/recipe_text.cpp
  report/contact_sheet.cpp
  report/json_report.cpp
  report/kernel_report.cpp
  report/sweep_report.cpp
  report/text_report.cpp
  support/error.cpp
  support/parallel.cpp
  support/text.cpp
  support/text_file.cpp
  support/tokens.cpp
  sweep/sweep.cpp
  trace/miniature.cpp
  trace/subject.cpp)
target_link_libraries(seamscope_core
  PUBLIC seamscope_settings fmt::fmt OpenCV::core OpenCV::imgproc
  PRIVATE nlohmann_json::nlohmann_json TBB::tbb)

add_subdirectory(command)
add_subdirectory(files)
add_subdirectory(sample)
