from importlib import import_module
from pkgutil import iter_modules

from django.apps import AppConfig, apps
from django.utils.module_loading import module_has_submodule


class CampaignsConfig(AppConfig):
    name = "campaigns"

    def ready(self) -> None:
        """Load every module of each app's `invariants` package, lowest app first."""
        for app in reversed(list(apps.get_app_configs())):
            if app.module and module_has_submodule(app.module, "invariants"):
                package = import_module(f"{app.name}.invariants")
                for module in iter_modules(package.__path__, f"{package.__name__}."):
                    import_module(module.name)
