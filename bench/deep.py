"""The PyTorch peer of `bench/run deep-training`: loadcast.neural.network's networks, on one thread.

Arguments: the batch size, the window and the number of leads.
Prints each model's name, the examples that it trains a CPU second in the fastest of five rounds, and its weights.
It uses PyTorch's own fused layers wherever there is one.
"""

import math
import sys
import time
from collections.abc import Callable

import torch
from torch import Tensor, nn
from torch.nn import functional as F

BATCH, WINDOW, LEADS = map(int, sys.argv[1:])
WIDTH = 16


def along_time(layer: Callable[[Tensor], Tensor], x: Tensor) -> Tensor:
    """Sequences are [batch, step, channel], and a convolution wants the steps last."""
    return layer(x.transpose(1, 2)).transpose(1, 2)


class Recurrent(nn.Module):
    def __init__(self, kind: type[nn.RNNBase], inputs: int, both: bool = False, convolve: bool = False) -> None:
        super().__init__()
        self.front = nn.Sequential(nn.Conv1d(inputs, WIDTH, 3, padding=1), nn.ReLU()) if convolve else nn.Identity()
        self.layer = kind(WIDTH if convolve else inputs, WIDTH, batch_first=True, bidirectional=both)
        self.head = nn.Linear(WIDTH * (1 + both), LEADS)

    def forward(self, x: Tensor) -> Tensor:
        state = self.layer(along_time(self.front, x))[1]
        return self.head((state[0] if isinstance(state, tuple) else state).transpose(0, 1).flatten(1))


class EncoderDecoder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.encoder, self.decoder = (nn.LSTM(inputs, WIDTH, batch_first=True) for inputs in (5, WIDTH))
        self.head = nn.Linear(WIDTH, 1)

    def forward(self, x: Tensor) -> Tensor:
        outputs, state = self.encoder(x)
        return self.head(self.decoder(outputs[:, -1:].expand(-1, LEADS, -1), state)[0]).flatten(1)


class CnnTcamBiGru(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.first, self.second = (nn.Conv1d(inputs, WIDTH, 3, padding=1) for inputs in (1, WIDTH))
        self.time = nn.Linear(WIDTH, 1)
        self.channel = nn.Sequential(nn.Linear(WIDTH, 8), nn.ReLU(), nn.Linear(8, WIDTH), nn.Sigmoid())
        self.rest = nn.Sequential(nn.Linear(WIDTH, WIDTH), Recurrent(nn.GRU, WIDTH, both=True))

    def forward(self, x: Tensor) -> Tensor:
        y = along_time(self.first, x).relu()
        d = y + along_time(self.second, y).relu() * self.time(y).sigmoid()
        return self.rest(d + d * self.channel(d.amax(1, keepdim=True)))


class GafCnnLstm(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.images = torch.randn(3, BATCH, 2, 6, 6)
        self.entry = nn.Conv2d(2, 256, 3, stride=3)
        self.recur = nn.Conv2d(64, 256, 3, padding=1, bias=False)
        self.norm = nn.BatchNorm2d(64)
        self.short = nn.LSTM(256, 10, num_layers=2)
        self.short_head = nn.Sequential(nn.Linear(10, 36), nn.ReLU(), nn.Linear(36, 6))
        self.long, self.longer = nn.LSTM(2, 36, batch_first=True), nn.LSTM(36, 20, batch_first=True)
        self.long_head, self.head = nn.Linear(20, 6), nn.Linear(12, LEADS)

    def forward(self, x: Tensor) -> Tensor:
        maps: list[Tensor] = []
        cell = torch.zeros(())
        for sums in self.entry(self.images.flatten(0, 1)).chunk(3):
            enter, fresh, keep, show = (sums + self.recur(maps[-1]) if maps else sums).chunk(4, 1)
            cell = enter.sigmoid() * fresh.tanh() + keep.sigmoid() * cell
            maps.append(show.sigmoid() * cell.tanh())
        short = self.short(self.norm(torch.cat(maps)).reshape(3, BATCH, -1))[0][-1]
        long = self.longer(self.long(x)[0])[0][:, -1]
        return self.head(torch.cat([self.short_head(short), self.long_head(long)], 1))


class Attention(nn.Module):
    """With its residual connection and layer norm. It is ProbSparse on itself, and full on a memory."""

    def __init__(self, causal: bool = False) -> None:
        super().__init__()
        self.causal = causal
        self.projections = nn.ModuleList(nn.Linear(WIDTH, WIDTH, bias=False) for _ in range(3))
        self.out, self.norm = nn.Linear(WIDTH, WIDTH), nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor, memory: Tensor | None = None) -> Tensor:
        sources = [x] * 3 if memory is None else [x, memory, memory]
        q, k, v = (p(s).unflatten(2, (2, -1)).transpose(1, 2) for p, s in zip(self.projections, sources))
        if memory is None:
            with torch.no_grad():
                scores = q @ k.mT / math.sqrt(WIDTH / 2)
                top = (scores.logsumexp(3) - scores.mean(3)).topk(math.ceil(2 * math.log(x.shape[1]))).indices
                active = torch.zeros(q.shape[:3]).scatter(2, top, 1)
            q = q * active[..., None]
        mixed = F.scaled_dot_product_attention(q, k, v, is_causal=self.causal)
        return self.norm(x + self.out(mixed.transpose(1, 2).flatten(2)))


class FeedForward(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(nn.Linear(WIDTH, 32), nn.ReLU(), nn.Linear(32, WIDTH))
        self.norm = nn.LayerNorm(WIDTH)

    def forward(self, x: Tensor) -> Tensor:
        return self.norm(x + self.layers(x))


def causal(inputs: int, dilation: int) -> nn.Module:
    return nn.Sequential(nn.ZeroPad1d((2 * dilation, 0)), nn.Conv1d(inputs, WIDTH, 3, dilation=dilation), nn.ReLU())


class TcnInformer(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.positions = torch.randn(WINDOW + LEADS, WIDTH)
        self.skip = nn.Conv1d(11, WIDTH, 1)
        self.block = nn.Sequential(causal(11, 1), causal(WIDTH, 1))
        self.next_block = nn.Sequential(causal(WIDTH, 2), causal(WIDTH, 2))
        self.encoder, self.next_encoder = (nn.Sequential(Attention(), FeedForward()) for _ in range(2))
        self.distil = nn.Sequential(nn.Conv1d(WIDTH, WIDTH, 3, padding=1), nn.ELU(), nn.MaxPool1d(2))
        self.masked, self.cross = Attention(causal=True), Attention()
        self.head = nn.Sequential(FeedForward(), nn.Linear(WIDTH, 1))

    def forward(self, x: Tensor) -> Tensor:
        x = F.pad(x.transpose(1, 2), (0, LEADS))
        x = self.block(x) + self.skip(x)
        x = (self.next_block(x) + x).transpose(1, 2) + self.positions
        encoded = self.next_encoder(along_time(self.distil, self.encoder(x[:, :WINDOW])))
        return self.head(self.cross(self.masked(x[:, WINDOW - 2 :]), encoded))[:, 2:, 0]


def rate(network: nn.Module, channels: int, steps: int = 20) -> float:
    series, targets = torch.randn(BATCH, WINDOW, channels), torch.randn(BATCH, LEADS)
    optimizer = torch.optim.AdamW(network.parameters(), fused=True)
    fastest = math.inf
    for _ in range(5):
        started = time.thread_time()
        for _ in range(steps):
            optimizer.zero_grad()
            F.mse_loss(network(series), targets).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
            optimizer.step()
        fastest = min(fastest, time.thread_time() - started)
    return BATCH * steps / fastest


torch.set_num_threads(1)
for name, network, channels in [
    ("cnn-tcam-bigru", CnnTcamBiGru(), 1),
    ("som-attention-lstm", Recurrent(nn.LSTM, 5), 5),
    ("gaf-cnn-lstm", GafCnnLstm(), 2),
    ("plo-vmd-tcn-informer", TcnInformer(), 11),
    ("lstm", Recurrent(nn.LSTM, 5), 5),
    ("bilstm", Recurrent(nn.LSTM, 5, both=True), 5),
    ("rnn", Recurrent(nn.RNN, 5), 5),
    ("cnn-gru", Recurrent(nn.GRU, 5, convolve=True), 5),
    ("lstm-ed", EncoderDecoder(), 5),
]:
    print(name, rate(network, channels), sum(weights.numel() for weights in network.parameters()))
