find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent OpenGLWidgets Widgets GLOBAL)

add_library(seamscope_gui STATIC
  display/frame_builder.cpp
  display/opengl.cpp
  display/probe.cpp
  display/pyramids.cpp
  display/shader.cpp
  display/texture.cpp
  display/texture_pool.cpp
  files/image_opener.cpp
  files/image_saver.cpp
  files/qt_images.cpp
  files/recent_files.cpp
  job_worker.cpp
  labels.cpp
  main_window.cpp
  menus.cpp
  panels/banner.cpp
  panels/block_section.cpp
  panels/filter_section.cpp
  panels/header.cpp
  panels/image_section.cpp
  panels/parameter_editor.cpp
  panels/run_section.cpp
  panels/section.cpp
  panels/side_panel.cpp
  panels/status_bar.cpp
  panels/verdict_bar.cpp
  session.cpp
  theme.cpp
  viewer.cpp
  views/camera.cpp
  views/image_view.cpp
  views/legend.cpp
  views/pane.cpp
  views/view_area.cpp
  ../resources/resources.qrc)
set_target_properties(seamscope_gui PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(seamscope_gui
  PUBLIC seamscope_command seamscope_gpu Qt6::OpenGLWidgets Qt6::Widgets
  PRIVATE Qt6::Concurrent)

add_executable(seamscope-viewer main.cpp)
target_link_libraries(seamscope-viewer PRIVATE seamscope_gui)
add_dependencies(seamscope seamscope-viewer)
