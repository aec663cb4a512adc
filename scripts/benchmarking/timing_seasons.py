"""Print the figures of `seasons`, on the empty site that the environment names."""

import django

if __name__ == "__main__":
    django.setup()

    from benchmarking.seasons import print_figures

    print_figures()
