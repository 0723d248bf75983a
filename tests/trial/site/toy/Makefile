toy: toy.c
	$(CC) -o toy toy.c

install: toy
	install -D toy "$${TOY_PREFIX:?}"/bin/toy

check: toy
	@echo "FAIL: toy should have spoken"; exit 1

forever:
	@echo "sleeping as $$$$"; exec sleep 600
