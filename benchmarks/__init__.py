"""Speed and memory, each beside a baseline from the same run: .venv/bin/python -m benchmarks"""
