find_package(Qt6 6.4 REQUIRED COMPONENTS Concurrent OpenGLWidgets Widgets GLOBAL)

add_library(seamscope_gui STATIC
  display/frame_builder.cpp
  display/gl_thread.cpp
  display/opengl.cpp
  display/picture_maker.cpp
  display/picture_renderer.cpp
  display/picture_worker.cpp
  display/probe.cpp
  display/pyramids.cpp
  display/shader.cpp
  display/texture.cpp
  display/texture_pool.cpp
  docks.cpp
  files/exports.cpp
  files/file_reading.cpp
  files/file_watch.cpp
  files/image_dialogs.cpp
  files/image_opener.cpp
  files/image_saver.cpp
  files/pattern_dialog.cpp
  files/qt_images.cpp
  files/raw_dialog.cpp
  files/recent_files.cpp
  findings/diff_view.cpp
  findings/finding_card.cpp
  findings/findings_panel.cpp
  findings/fix_page.cpp
  findings/place_list.cpp
  findings/shown_fix.cpp
  findings/spotlight.cpp
  inspect/inspection.cpp
  inspect/look.cpp
  inspect/presenter.cpp
  inspect/readout.cpp
  inspect/surveyor.cpp
  inspector/display_bar.cpp
  inspector/error_section.cpp
  inspector/figure_table.cpp
  inspector/inspector.cpp
  inspector/line_profile.cpp
  inspector/pass_bar.cpp
  inspector/pixel_section.cpp
  inspector/profile_panel.cpp
  inspector/scope_section.cpp
  job_worker.cpp
  labels.cpp
  main_window.cpp
  menus/actions.cpp
  menus/comparison_menu.cpp
  menus/file_menu.cpp
  menus/findings_menu.cpp
  menus/help_menu.cpp
  menus/inspect_menu.cpp
  menus/kernel_menu.cpp
  menus/run_menu.cpp
  menus/tour_menu.cpp
  menus/view_menu.cpp
  pages.cpp
  panels/banner.cpp
  panels/block_section.cpp
  panels/comparison_section.cpp
  panels/filter_section.cpp
  panels/header.cpp
  panels/image_section.cpp
  panels/panel.cpp
  panels/parameter_editor.cpp
  panels/run_section.cpp
  panels/section.cpp
  panels/side_panel.cpp
  panels/statement.cpp
  panels/status_bar.cpp
  panels/verdict_bar.cpp
  panels/weights_editor.cpp
  plots/cell_plot.cpp
  plots/plot.cpp
  report_splitter.cpp
  session.cpp
  settings.cpp
  source/against_section.cpp
  source/code_editor.cpp
  source/edited_file.cpp
  source/highlighter.cpp
  source/kernel_files.cpp
  source/kernel_section.cpp
  source/message_list.cpp
  source/source_marks.cpp
  source/source_navigation.cpp
  source/source_panel.cpp
  source/value_form.cpp
  stage/canvas.cpp
  stage/crew.cpp
  stage/offscreen_view.cpp
  stage/recorder.cpp
  stage/scene_code.cpp
  stage/show.cpp
  stage/slide_charts.cpp
  stage/slide_code.cpp
  stage/slide_painter.cpp
  stage/slide_pictures.cpp
  stage/slide_verdict.cpp
  stage/stage_command.cpp
  stage/stage_controls.cpp
  stage/stage_window.cpp
  stage/take.cpp
  sweep/gallery.cpp
  sweep/sweep_model.cpp
  sweep/sweep_page.cpp
  sweep/tile.cpp
  sweep/tile_pictures.cpp
  sweep/time_chart.cpp
  theme.cpp
  tour/caption.cpp
  tour/framing_keys.cpp
  tour/tour.cpp
  tour/tour_reader.cpp
  tour/tour_saving.cpp
  tour/tour_writer.cpp
  tour/tours.cpp
  tour/workbench_scene.cpp
  viewer.cpp
  views/camera.cpp
  views/image_view.cpp
  views/inspected_view.cpp
  views/legend.cpp
  views/overlay.cpp
  views/overlay_margins.cpp
  views/pane.cpp
  views/pixel_label.cpp
  views/text_batch.cpp
  views/tiling.cpp
  views/view_area.cpp
  ../resources/resources.qrc)
set_target_properties(seamscope_gui PROPERTIES AUTOMOC ON AUTORCC ON)
target_link_libraries(seamscope_gui
  PUBLIC seamscope_html seamscope_gpu Qt6::OpenGLWidgets Qt6::Widgets
  PRIVATE Qt6::Concurrent tomlplusplus::tomlplusplus)
# Most of a file's compile time is these. The lint, which reads no such header, catches a missing include.
target_precompile_headers(seamscope_gui PRIVATE
  <QApplication> <QBoxLayout> <QLabel> <QMainWindow> <QMenu> <QOpenGLWidget> <QPainter> <QThread> <QTimer>
  <filesystem> <fmt/format.h> <future>)

set(SEAMSCOPE_QT_PLUGINS "${QT6_INSTALL_PREFIX}/${QT6_INSTALL_PLUGINS}" PARENT_SCOPE)

add_executable(seamscope-viewer main.cpp)
target_link_libraries(seamscope-viewer PRIVATE seamscope_gui)
add_dependencies(seamscope seamscope-viewer)
