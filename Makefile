NAME := my_sokoban
TARGET_DIR := $(or $(CARGO_TARGET_DIR),target)

all:
	cargo build --release --locked --bin $(NAME)
	install -m 755 $(TARGET_DIR)/release/$(NAME) $(NAME)

clean:
	cargo clean

fclean: clean
	rm -f $(NAME)

re: fclean
	$(MAKE) all

.PHONY: all clean fclean re
