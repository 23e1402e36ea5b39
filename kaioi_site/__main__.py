from kaioi_site.cli import main

main()
