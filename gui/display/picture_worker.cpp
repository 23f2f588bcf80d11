#include "gui/display/picture_worker.hpp"

#include "gui/display/opengl.hpp"
#include "gui/display/picture_maker.hpp"

namespace seamscope {

struct PictureWorker::Backend {
  explicit Backend(QOffscreenSurface& surface) : context(surface) {}

  SharedContext context;
  PictureMaker maker;
};

PictureWorker::PictureWorker() : surface_(std::make_unique<OffscreenSurface>()) {
  inbox_.moveToThread(&thread_);
  thread_.setObjectName("pictures");
  thread_.start();
}

PictureWorker::~PictureWorker() {
  QMetaObject::invokeMethod(&inbox_, [this] {
    backend_.reset();
    thread_.quit();
  });
  thread_.wait();
}

PictureWorker::Ticket PictureWorker::request(std::function<Delivery(PictureMaker&)> work,
                                             Delivery whenFailed) {
  Ticket ticket = std::make_shared<bool>();
  QMetaObject::invokeMethod(&inbox_, [this, wanted = std::weak_ptr(ticket), work = std::move(work),
                                      whenFailed = std::move(whenFailed)] {
    if (wanted.expired()) return;
    Delivery delivery;
    try {
      if (!backend_) backend_ = std::make_unique<Backend>(*surface_);
      backend_->maker.pool().dropIdle();
      delivery = work(backend_->maker);
      gl().glFinish();
    } catch (const std::exception&) {
      delivery = [this, whenFailed, message = QString::fromStdString(currentErrorMessage())] {
        emit failed(message);
        if (whenFailed) whenFailed();
      };
    }
    QMetaObject::invokeMethod(this, [wanted, delivery = std::move(delivery)] {
      if (!wanted.expired()) delivery();
    });
  });
  return ticket;
}

void PictureWorker::tidy() {
  QMetaObject::invokeMethod(&inbox_, [this] {
    if (!backend_) return;
    backend_->maker.forgetImages();
    backend_->maker.pool().dropOtherSizes({});
  });
}

}  // namespace seamscope
