"""Trains a convolutional network with a method written in Mom: python own_optimizer.py"""

import torch

import mom
import mom.torch

METHOD = """
# Nesterov's method with a clipped gradient. It drops its momentum when that points uphill.
method careful(lr, beta, limit) {
  kept[0] = beta
  y[k] = x[k] + kept[k] * (x[k] - x[k-1])
  g[k] = grad(y[k])
  x[k+1] = y[k] - lr * min(1, limit / norm(g[k])) * g[k]
  kept[k+1] = if dot(g[k], x[k+1] - x[k]) > 0 { 0 } else { beta }
}
careful(lr: 0.2, beta: 0.9, limit: 1)
"""


def pictures(count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Noisy 8 x 8 pictures of a bar, which is level (class 0) or upright (class 1)."""
    images, labels = torch.randn(count, 1, 8, 8) / 2, torch.randint(2, (count,))
    for image, upright, place in zip(images, labels, torch.randint(8, (count,)), strict=True):
        (image.mT if upright else image)[0, place] += 1.5
    return images, labels


torch.manual_seed(1)
model = torch.nn.Sequential(
    torch.nn.Conv2d(1, 8, kernel_size=3, padding=1),
    torch.nn.ReLU(),
    torch.nn.AdaptiveMaxPool2d(1),
    torch.nn.Flatten(),
    torch.nn.Linear(8, 2),
)
training = torch.utils.data.TensorDataset(*pictures(1024))
test_images, test_labels = pictures(512)

optimizer = mom.torch.Optimizer(model.parameters(), mom.eval(METHOD))
for epoch in range(1, 6):
    for images, labels in torch.utils.data.DataLoader(training, batch_size=64, shuffle=True):
        optimizer.zero_grad()
        torch.nn.functional.cross_entropy(model(images), labels).backward()
        optimizer.step()
    with optimizer.iterate(), torch.no_grad():
        accuracy = (model(test_images).argmax(dim=1) == test_labels).float().mean().item()
    print(f"epoch {epoch}: {accuracy:.1%} of the test pictures are right")

assert accuracy > 0.9
